#include "runtime-check/report/Report.h"
#include "support/Printable.h"
#include "support/Text.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

constexpr size_t MaxLogLines = 12, MaxNameWidth = 48;

std::string labelOf(const Row &Next) {
  return Next.Name + (Next.IsBefore ? " (before)" : "");
}

Verdict cellOf(const Row &Next, Arch Target) {
  auto Found = Next.Cells.find(Target);
  return Found == Next.Cells.end() ? Verdict() : Found->second;
}

struct Span {
  Arch First, Last;

  std::string name() const {
    if (First == Arch())
      return "host";
    return First == Last ? First.name() : First.name() + ".." + Last.id();
  }
};

/// Joins the neighbours for which \p Same holds.
template <class Predicate>
std::vector<Span> spansOf(const ArchSet &Archs, Predicate Same) {
  std::vector<Span> Spans;
  for (Arch Target : Archs) {
    if (!Spans.empty() && Same(Spans.back().Last, Target))
      Spans.back().Last = Target;
    else
      Spans.push_back({Target, Target});
  }
  return Spans;
}

std::string formatTable(const Report &Result, const ArchSet &Archs) {
  std::vector<Span> Columns = spansOf(Archs, [&](Arch Left, Arch Right) {
    return std::ranges::all_of(Result.Rows, [&](const Row &Next) {
      return cellOf(Next, Left).Is == cellOf(Next, Right).Is;
    });
  });
  size_t NameWidth = 0;
  for (const Row &Next : Result.Rows)
    NameWidth =
        std::min(std::max(NameWidth, labelOf(Next).size()), MaxNameWidth);

  std::string Table;
  auto AddLine = [&](std::string Line, auto TextOf) {
    if (Line.size() > NameWidth) {
      Table += Line + '\n';
      Line.clear();
    }
    size_t Start = NameWidth + 2;
    for (const Span &Column : Columns) {
      Line.resize(Start, ' ');
      Line += TextOf(Column);
      Start += 15;
    }
    Table += Line + '\n';
  };
  AddLine("", [](const Span &Column) { return Column.name(); });
  for (const Row &Next : Result.Rows)
    AddLine(labelOf(Next), [&](const Span &Column) {
      Status Is = cellOf(Next, Column.First).Is;
      return Next.Of == Row::Build && Is == Status::CompiledOnly ? "compiled"
                                                                 : describe(Is);
    });
  return Table;
}

/// Each thread of a kernel may print the same line.
std::string formatLog(const std::string &Log) {
  std::vector<std::string> Lines = split(Log, "\n");
  Lines.erase(std::unique(Lines.begin(), Lines.end()), Lines.end());
  // Warnings may come before a compiler's first error.
  auto Error = std::ranges::find_if(Lines, [](const std::string &Line) {
    return Line.find("error") != Line.npos;
  });
  size_t Start = Error - Lines.begin();
  if (Start == Lines.size() || Start < MaxLogLines / 2)
    Start = 0;
  size_t End = std::min(Lines.size(), Start + MaxLogLines);
  std::string Text;
  for (size_t I = Start; I < End; ++I)
    Text += "  | " + Lines[I] + '\n';
  if (size_t Hidden = Lines.size() - (End - Start))
    Text += "  (" + std::to_string(Hidden) + " more lines in --format=json)\n";
  return Text;
}

std::string formatDetails(const Row &Next, const ArchSet &Archs) {
  std::string Text;
  for (const Span &Same : spansOf(Archs, [&](Arch Left, Arch Right) {
         return cellOf(Next, Left) == cellOf(Next, Right);
       }))
    if (Verdict Cell = cellOf(Next, Same.First); !Cell.Detail.empty())
      Text += labelOf(Next) + ", " + Same.name() + ": " + describe(Cell.Is) +
              ": " + Cell.Detail + '\n' + formatLog(Cell.Log);
  return Text;
}

std::string formatTrial(const Trial &Next, bool IsBefore) {
  auto Line = [](const char *Label, const Verdict &Cell) {
    return std::string("  ") + Label + describe(Cell.Is) + ": " + Cell.Detail +
           '\n' + formatLog(Cell.Log);
  };
  const Finding &Claim = Next.Claim;
  return Claim.Where.str() + ":" + std::to_string(Claim.Column) + ": " +
         Claim.Check +
         (Claim.Run ? " in '" + Claim.Run->Subject.Name + "'" : "") +
         (Next.Target ? ", " + Next.Target->name() : "") + '\n' +
         Line(IsBefore ? "before: " : "", Next.Result) +
         (Next.Fix ? Line("now: ", Next.Fix->Result) : "");
}

} // namespace

std::string formatText(const Report &Result) {
  std::string Text = Result.Source + ": " + Result.Compiler;
  if (const std::optional<Gpu> &Device = Result.Device)
    Text += "; " + Device->Name + " (" + Device->Capability.name() +
            "); driver " + Device->DriverVersion +
            (Device->DriverVersion.empty() ? "" : " ") + "for CUDA " +
            Device->DriverRelease.str();
  ArchSet Archs;
  for (const Row &Next : Result.Rows)
    for (const auto &[Target, Cell] : Next.Cells)
      Archs.insert(Target);
  Text += Result.Trials ? "\n" : "\n\n" + formatTable(Result, Archs);

  std::string Details;
  if (Result.Trials)
    for (const Trial &Next : *Result.Trials)
      Details += formatTrial(Next, Result.TriesFixes);
  for (const Row &Next : Result.Rows)
    Details += formatDetails(Next, Archs);
  for (const std::string &Note : Result.Notes)
    Details += "note: " + Note + '\n';
  return toPrintableLines(Details.empty() ? Text : Text + '\n' + Details);
}

} // namespace cudalint::runtime
