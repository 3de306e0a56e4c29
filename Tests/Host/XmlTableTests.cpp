#include "Mentions.h"
#include "TableText.h"
#include "XmlTable.h"

BOOST_AUTO_TEST_SUITE(XmlFiles)

using namespace Idable;
using Testing::Mentions;

std::string Read(std::string Bytes, const FXmlOptions& Options = {})
{
	return Testing::TableText(ReadXml("Foe.xml", std::move(Bytes), Options));
}

BOOST_AUTO_TEST_CASE(TheRootsNamedChildrenAreTheRows)
{
	const auto Table = ReadXml("Foe.xml",
		"<sprite step='0.03'>\r\n<origin x='1'/>\r\n<clip name='idle' mode=' loop '/>\r\n"
		"<clip Name='die'><cry>Ow &amp; <![CDATA[<ow>]]></cry><box w='1'/></clip></sprite>",
		{});
	BOOST_TEST(Testing::TableText(Table) == "idle: mode=loop cry=|die: mode= cry=Ow & <ow>");
	BOOST_TEST(Table->Lines.at(1) == 4U);
	BOOST_TEST(Table->Attributes.at(0).first == "step");
	BOOST_TEST(Table->Attributes.at(0).second == "0.03");
	BOOST_TEST(Read("<lines><line><name>Hi</name>Well met</line></lines>") == "Hi: text=Well met");
}

BOOST_AUTO_TEST_CASE(OptionsChooseOtherRowsAndKeys)
{
	const std::string Foes = "<Foes><Imp size='1'><Clip id='run' n='4'/></Imp><Ogre><Clip id='run'/></Ogre></Foes>";
	BOOST_TEST(Mentions(Read(Foes), "--rows"));
	BOOST_TEST(Read(Foes, {"", {"name()"}}) == "Imp: size=1|Ogre: size=");
	BOOST_TEST(Read(Foes, {"*/Clip", {"name(..)", "id"}}) == "Imp.run: n=4|Ogre.run: n=");
	BOOST_TEST(Mentions(Read(Foes, {"//Clip", {"@id"}}), "Duplicate row 'run'"));
	BOOST_TEST(Mentions(Read(Foes, {"//[", {}}), "--rows '//[' is not an XPath"));
	BOOST_TEST(Mentions(Read(Foes, {"count(*)", {}}), "No rows found"));
	BOOST_TEST(Mentions(Read(Foes, {"//@id", {"."}}), "No rows found"));
}

BOOST_AUTO_TEST_CASE(EveryFaultIsReportedInOneRun)
{
	const std::string Faults = Read("<a>\n<b nmae='x'/>\n <b name='y' n='1' N='2'/>\n<b name='Y'/></a>");
	BOOST_TEST(Mentions(Faults, "Foe.xml:2:1: This row has no name"));
	BOOST_TEST(Mentions(Faults, "Foe.xml:3:2: Duplicate column 'N'"));
	BOOST_TEST(Mentions(Faults, "Foe.xml:4:1: Duplicate row 'Y': line 3"));
}

BOOST_AUTO_TEST_CASE(WhatWouldBeMisreadIsRefused)
{
	BOOST_TEST(Mentions(Read("<a>\n<b name='x'></a>"), "Foe.xml:2:15: This is not valid XML"));
	BOOST_TEST(Mentions(Read("<a><b name='x'/></a><a/>"), "second root"));
	BOOST_TEST(Mentions(Read("<!DOCTYPE a [<!ENTITY e 'x'>]><a><b name='&e;'/></a>"), "entities are not expanded"));
	BOOST_TEST(Mentions(Read("<?xml version='1.0' encoding='KOI8-R'?><a><b name='\xD1'/></a>"), "'KOI8-R'"));
}

BOOST_AUTO_TEST_CASE(NestingIsLimited)
{
	std::string Nest = "<b name='x'/>";
	for (std::size_t Depth = 1; Depth < MaxXmlDepth; ++Depth)
	{
		Nest = Detail::Concat("<a>", Nest, "</a>");
	}
	BOOST_TEST(Read(Nest, {"//b", {}}) == "x:");
	BOOST_TEST(Mentions(Read("<a>" + Nest + "</a>", {"//b", {}}), "limit of 64 levels"));
}

BOOST_AUTO_TEST_SUITE_END()
