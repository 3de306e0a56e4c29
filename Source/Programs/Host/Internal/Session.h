#pragma once

#include <Idable/Console.h>

#include <cstdio>

namespace Idable
{
/** Where replies go, and in which form. */
struct FReplyWriter
{
	std::FILE* Out = stdout;
	std::FILE* Errors = stderr; ///< For failures as text. As JSON they go to Out.
	bool bJson = false;

	/** Writes and flushes. */
	void Write(const TIdResult<FCommandReply>& Reply) const;
};

/** One person's or one tool's use of a table of commands, to which it adds Exec and Quit for as long as it lives. */
class FSession
{
public:
	static constexpr std::string_view Prompt = "idable> ";

	FSession(FCommandTable& InCommands, FReplyWriter InWriter);
	FSession(const FSession&) = delete;
	FSession& operator=(const FSession&) = delete;

	/** Runs a line and writes its reply. A blank line and a comment, which starts with # or ;, have none. */
	void Run(std::string_view Line);

	/** Runs each line until the input ends or Quit. A line over the limit is refused without being held in memory. */
	void RunStream(std::FILE* Input);

	/** Runs a file as a transcript: each command after a prompt, and each comment as narration. */
	TIdResult<> RunTour(const std::string& File);

	bool HasFailed() const { return bFailed; }
	bool HasQuit() const { return bQuit; }

private:
	TIdResult<FCommandReply> Exec(const std::string& File);
	TIdResult<FCommandReply> ExecLines(const std::string& File);

	FCommandTable& Commands;
	FReplyWriter Writer;
	std::shared_ptr<const void> Lifetime = std::make_shared<char>();
	std::vector<std::string> Executing; ///< The files that Exec is in, outermost first.
	bool bFailed = false;
	bool bQuit = false;
};
} // namespace Idable
