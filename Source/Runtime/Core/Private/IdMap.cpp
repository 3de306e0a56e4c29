#include <Idable/Detail/IdMap.h>

#include "Containers.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace Idable::Detail
{
namespace
{
// Under steady churn a share of about ThinPage / PageSize of the objects is spilled, and the worst page costs
// PageSize / ThinPage pointers per id. The gap up to FullEnoughPage keeps one object from flipping a page to and fro.
constexpr std::uint16_t ThinPage = 8;
constexpr std::uint16_t FullEnoughPage = 16;
} // namespace

/** Keeps a few freed blocks, so that steady churn allocates nothing. */
template <class T>
class TSpares
{
public:
	T* Take()
	{
		++Lent;
		if (Spares.empty())
		{
			return new T; // NOLINT(*-make-unique): a page needs no zeroing
		}
		T* const Block = Spares.back().release();
		Spares.pop_back();
		return Block;
	}

	void Return(T* Block)
	{
		--Lent;
		Spares.emplace_back(Block);
		Spares.resize(std::min(Spares.size(), 65536 / sizeof(T) + Lent / 16));
	}

	std::size_t Bytes() const { return (Lent + Spares.size()) * sizeof(T); }

private:
	std::vector<std::unique_ptr<T>> Spares;
	std::size_t Lent = 0;
};

struct FIdMap::FStorage
{
	boost::unordered_flat_map<FRawId, FIdSlot*> Spilled;
	boost::container::flat_set<FRawId> ChunkStarts;
	std::vector<std::unique_ptr<FGroup>> Groups;
	TSpares<FPage> Pages;
	TSpares<FChunk> Chunks;
};

FIdMap::FChunk& FIdMap::EmptyChunk()
{
	static FChunk Chunk;
	return Chunk;
}

FIdMap::FGroup& FIdMap::EmptyGroup()
{
	static FGroup Group = []
	{
		FGroup Empty;
		Empty.Chunks.fill(&EmptyChunk());
		return Empty;
	}();
	return Group;
}

FIdMap::FIdMap() : Storage(std::make_unique<FStorage>())
{
	Groups.fill(&EmptyGroup());
}

FIdMap::~FIdMap()
{
	for (const FRawId Start : Storage->ChunkStarts)
	{
		for (const FPage* Page : ChunkOf(Start)->Pages)
		{
			delete Page;
		}
		delete ChunkOf(Start);
	}
}

template <class TVisit>
void FIdMap::ForEachInPage(const FChunk& Chunk, FRawId First, TVisit Visit)
{
	for (FRawId Offset = 0; Offset < PageSize; Offset += 64)
	{
		for (std::uint64_t Bits = Chunk.Bits[(First + Offset) % ChunkSize / 64]; Bits != 0; Bits &= Bits - 1)
		{
			Visit(First + Offset + static_cast<FRawId>(std::countr_zero(Bits)));
		}
	}
}

FIdSlot* FIdMap::FindSpilled(FRawId Id) const
{
	return Storage->Spilled.find(Id)->second;
}

void FIdMap::Insert(FRawId Id, FIdSlot& Slot, bool bNewest)
{
	FGroup*& Group = Groups[Id >> IdIndexBits];
	if (Group == &EmptyGroup())
	{
		Group = Storage->Groups.emplace_back(std::make_unique<FGroup>(EmptyGroup())).get();
		Group->NewestPage = Id - Id % PageSize;
	}
	const FRawId First = Id - Id % PageSize;
	if (bNewest && First != Group->NewestPage)
	{
		const FRawId Previous = std::exchange(Group->NewestPage, First);
		SpillIfThin(*ChunkOf(Previous), Previous);
	}

	FChunk*& Chunk = ChunkOf(Id);
	if (Chunk == &EmptyChunk())
	{
		Chunk = Storage->Chunks.Take();
		Storage->ChunkStarts.insert(Id - Id % ChunkSize);
	}
	const std::size_t Page = Id % ChunkSize / PageSize;
	if (!Chunk->Pages[Page] && (First == Group->NewestPage || Chunk->Counts[Page] + 1 >= FullEnoughPage))
	{
		MakePage(*Chunk, First);
	}

	(Chunk->Pages[Page] ? (*Chunk->Pages[Page])[Id % PageSize] : Storage->Spilled[Id]) = &Slot;
	Chunk->Bits[Id % ChunkSize / 64] |= std::uint64_t{1} << Id % 64;
	++Chunk->Counts[Page];
	++Chunk->Count;
	++Count;
}

void FIdMap::Remove(FRawId Id)
{
	FChunk*& Chunk = ChunkOf(Id);
	std::uint64_t& Word = Chunk->Bits[Id % ChunkSize / 64];
	const std::uint64_t Bit = std::uint64_t{1} << Id % 64;
	if ((Word & Bit) == 0)
	{
		return;
	}
	const std::size_t Page = Id % ChunkSize / PageSize;
	Word &= ~Bit;
	--Chunk->Counts[Page];
	--Chunk->Count;
	--Count;

	if (Chunk->Pages[Page])
	{
		SpillIfThin(*Chunk, Id - Id % PageSize);
	}
	else
	{
		auto& Spilled = Storage->Spilled;
		Spilled.erase(Id);
		if (Spilled.bucket_count() > 4096 && Spilled.size() < Spilled.bucket_count() / 8)
		{
			Spilled.rehash(0);
		}
	}
	if (Chunk->Count == 0)
	{
		Storage->Chunks.Return(std::exchange(Chunk, &EmptyChunk()));
		Storage->ChunkStarts.erase(Id - Id % ChunkSize);
	}
}

void FIdMap::MakePage(FChunk& Chunk, FRawId First)
{
	FPage& Page = *(Chunk.Pages[First % ChunkSize / PageSize] = Storage->Pages.Take());
	ForEachInPage(Chunk, First,
		[&](FRawId Id)
		{
			Page[Id % PageSize] = FindSpilled(Id);
			Storage->Spilled.erase(Id);
		});
}

void FIdMap::SpillIfThin(FChunk& Chunk, FRawId First)
{
	const std::uint16_t Left = Chunk.Counts[First % ChunkSize / PageSize];
	FPage*& Page = Chunk.Pages[First % ChunkSize / PageSize];
	if (Left < ThinPage && Page && (Left == 0 || First != Groups[First >> IdIndexBits]->NewestPage))
	{
		ForEachInPage(Chunk, First, [&](FRawId Id) { Storage->Spilled.emplace(Id, (*Page)[Id % PageSize]); });
		Storage->Pages.Return(std::exchange(Page, nullptr));
	}
}

bool FIdMap::Gather(FBatch& Batch) const
{
	std::size_t Size = 0;
	std::uint64_t Next = Batch.Next;
	while (Size + PageSize <= FBatch::Capacity && Next <= ~FRawId{0})
	{
		const auto First = static_cast<FRawId>(Next);
		const FChunk& Chunk = *ChunkOf(First);
		Next += PageSize;
		if (Chunk.Count == 0)
		{
			const auto Later = Storage->ChunkStarts.upper_bound(First);
			Next = Later == Storage->ChunkStarts.end() ? std::uint64_t{~FRawId{0}} + 1 : *Later;
		}
		else if (Chunk.Counts[First % ChunkSize / PageSize] != 0)
		{
			const FPage* const Page = Chunk.Pages[First % ChunkSize / PageSize];
			ForEachInPage(Chunk, First,
				[&](FRawId Id)
				{
					Batch.Ids[Size] = Id;
					Batch.Slots[Size++] = Page ? (*Page)[Id % PageSize] : FindSpilled(Id);
				});
		}
	}
	Batch.Next = Next;
	Batch.Size = Size;
	return Size != 0;
}

std::size_t FIdMap::Bytes() const
{
	return sizeof(*this) + Storage->Groups.size() * sizeof(FGroup) + Storage->Pages.Bytes() + Storage->Chunks.Bytes() +
		Storage->Spilled.bucket_count() * (sizeof(std::pair<FRawId, FIdSlot*>) + 1);
}

bool FIdMap::IsConsistent() const
{
	bool bGood = EmptyChunk().Count == 0;
	std::size_t Total = 0;
	std::size_t TotalSpilled = 0;
	for (const FRawId Start : Storage->ChunkStarts)
	{
		const FChunk& Chunk = *ChunkOf(Start);
		FRawId InChunk = 0;
		for (FRawId Page = 0; Page < Chunk.Pages.size(); ++Page)
		{
			const FRawId First = Start + Page * PageSize;
			FRawId InPage = 0;
			ForEachInPage(Chunk, First,
				[&](FRawId Id)
				{
					++InPage;
					bGood &= Storage->Spilled.contains(Id) == !Chunk.Pages[Page];
				});
			const FRawId Least = First == Groups[First >> IdIndexBits]->NewestPage ? 1 : ThinPage;
			bGood &= InPage == Chunk.Counts[Page] && (Chunk.Pages[Page] ? InPage >= Least : InPage < FullEnoughPage);
			InChunk += InPage;
			TotalSpilled += Chunk.Pages[Page] ? 0 : InPage;
		}
		bGood &= InChunk == Chunk.Count && InChunk != 0;
		Total += InChunk;
	}
	return bGood && Total == Count && TotalSpilled == Storage->Spilled.size();
}
} // namespace Idable::Detail
