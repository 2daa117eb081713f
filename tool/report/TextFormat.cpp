// The report for a terminal, and the summary that ends every run.

#include "support/Text.h"
#include "tool/report/Formats.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudalint {
namespace {

using Colour = raw_ostream::Colors;

/// Longer lines are generated, and an excerpt of one helps nobody.
constexpr size_t MaxExcerptLength = 400;

void writeBold(raw_ostream &Out, Colour Shade, const Twine &Text) {
  Out.changeColor(Shade, /*Bold=*/true) << Text;
  Out.resetColor();
}

void writeMessage(raw_ostream &Out, const Location &Where, StringRef Kind,
                  Colour Shade, StringRef Text) {
  if (!Where.Path.empty())
    writeBold(Out, Colour::SAVEDCOLOR,
              toPrintable(describePlace(Where)) + ":" + Twine(Where.Column) +
                  ": ");
  writeBold(Out, Shade, Kind + ": ");
  Out << toPrintable(Text) << '\n';
}

void writeExcerpt(raw_ostream &Out, const Location &Where, StringRef Line) {
  if (Line.empty() || Line.size() > MaxExcerptLength)
    return;
  Out << format("%5u | ", Where.Line) << toPrintable(Line) << "\n      | ";
  std::string Before = toPrintable(Line.take_front(Where.Column - 1));
  interleave(
      llvm::split(Before, '\t'),
      [&](StringRef Piece) {
        int Width = sys::unicode::columnWidthUTF8(Piece);
        Out.indent(Width < 0 ? Piece.size() : Width);
      },
      [&] { Out << '\t'; });
  writeBold(Out, Colour::GREEN, "^");
  Out << '\n';
}

} // namespace

void writeText(const Report &Outcome, raw_ostream &Out) {
  for (const Finding &Fault : Outcome.Findings) {
    writeMessage(Out, Fault.Where, nameOf(Fault.Level),
                 Fault.Level == Severity::Error ? Colour::RED : Colour::MAGENTA,
                 Fault.text() + " [" + Fault.Check + "]");
    writeExcerpt(Out, Fault.Where,
                 Outcome.Texts.line(Fault.Where.Path, Fault.Where.Line));
    for (const Note &Extra : Fault.Notes)
      writeMessage(Out, Extra.Where, "note", Colour::CYAN, Extra.Message);
    if (!Fault.Fixes.empty())
      writeMessage(Out, Fault.Where, "note", Colour::CYAN,
                   (Fault.Fixes[0].Safe ? "--fix would "
                                        : "--fix --unsafe-fixes would ") +
                       Fault.Fixes[0].Title);
  }
}

/// Each file stands under its first reason, and each reason stands once.
static void writeReasons(const Report &Outcome, raw_ostream &Out) {
  MapVector<std::pair<Status, StringRef>, std::vector<const FileStatus *>>
      ByCause;
  for (const FileStatus &File : Outcome.Files)
    if (!File.Reasons.empty())
      ByCause[{File.State, File.Reasons.front().Text}].push_back(&File);
  for (const auto &[Cause, Files] : ByCause) {
    auto PathOf = [](const FileStatus *File) {
      return toPrintable(displayPath(File->Path));
    };
    bool HasMore = any_of(
        Files, [](const FileStatus *File) { return File->Reasons.size() > 1; });
    Out << (Files.size() > 1 ? counted(Files.size(), "file", "files")
                             : PathOf(Files.front()))
        << ": " << nameOf(Cause.first) << ": " << toPrintable(Cause.second)
        << (HasMore ? " (and more: see --format=json)\n" : "\n");
    if (Files.size() > 1)
      for (const FileStatus *File : Files)
        Out << "  " << PathOf(File) << '\n';
  }
}

void writeSummary(const Report &Outcome, raw_ostream &Out) {
  writeReasons(Outcome, Out);
  Out << counted(Outcome.Findings.size(), "finding", "findings") << " in "
      << counted(Outcome.Files.size(), "file", "files") << ": "
      << Outcome.count(Status::Checked) << " checked, "
      << Outcome.count(Status::Partial) << " partial, "
      << Outcome.count(Status::Failed) << " failed";
  if (size_t Unparsed = count_if(Outcome.Files, [](const FileStatus &File) {
        return File.Unparsed && File.State == Status::Checked;
      }))
    Out << ", " << Unparsed << " not parsed";
  Out << '\n';
}

} // namespace cudalint
