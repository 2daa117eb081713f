#include "checks/fix/Includes.h"

using namespace llvm;

namespace cudalint {
namespace {

/// How many braces and pushed pragmas are open. Where the branches of a
/// conditional disagree, the deepest counts.
struct Nesting {
  int Depth = 0;
  /// For each open conditional: the depth at its #if, and the most at the end
  /// of a branch.
  SmallVector<std::pair<int, int>> Conditionals;

  void pass(const Word &Next) {
    const Directive *Line = Next.Line;
    if (!Line) {
      Depth += Next.isAny({"{", "("}) - Next.isAny({"}", ")"});
    } else if (Line->mentions("pack") || Line->mentions("visibility")) {
      Depth += Line->mentions("push") - Line->mentions("pop");
    }
    if (!Line || !Line->If)
      return;
    if (Line->opens()) {
      Conditionals.emplace_back(Depth, 0);
      return;
    }
    auto &[AtIf, Most] = Conditionals.back();
    Most = std::max(Most, Depth);
    Depth = Line->closes() ? Conditionals.pop_back_val().second : AtIf;
  }
};

/// The name in `#include <name>`, or empty.
StringRef libraryHeader(const Directive &Line) {
  Words Name = Line.Operands;
  if (!Line.includes() || Name.size() < 3 || Name[0].Text != "<")
    return "";
  return {Name[1].Text.begin(),
          size_t(Name.back().Text.begin() - Name[1].Text.begin())};
}

} // namespace

IncludePlaces::IncludePlaces(const Outline &File) {
  Nesting Open;
  const Word *LastCode = nullptr;
  // The branch of an earlier library header, which settles the switches.
  const Branch *Library = nullptr;
  for (const Word &Next : File.All) {
    const Directive *Line = Next.Line;
    if (&Next == File.All.data())
      Free.push_back(
          {Next.Offset, Line && Line->opens() ? Next.In->Outer : Next.In});
    Open.pass(Next);
    if (!Line)
      LastCode = &Next;
    bool IsOutside =
        Open.Depth <= 0 && (!LastCode || LastCode->isAny({";", "}"}));
    if (!Line) {
      StringRef Rest = File.Text.substr(Next.Offset + Next.Text.size());
      // A declaration may go on after a brace, but not after one that closes
      // a block of includes.
      bool EndsIncludes = &Next != File.All.data() && (&Next)[-1].Line;
      if (IsOutside && (Next.Text == ";" || EndsIncludes) &&
          Rest.ltrim(" \t\r").starts_with("\n"))
        Free.push_back(
            {unsigned(File.Text.find('\n', Next.Offset) + 1), Next.In});
      continue;
    }
    if (IsOutside)
      Free.push_back({Line->End, Next.In});

    // Names that begin with an underscore are the library's own switches, and
    // any header of the project's may set them.
    StringRef Header = libraryHeader(*Line);
    bool SetsMacro = Line->Name == "define" || Line->Name == "undef";
    bool Configures = Line->includes()
                          ? !Library || !Library->holds(Next.Offset)
                          : SetsMacro && Open.Depth <= 0 &&
                                !Line->Operands.empty() &&
                                Line->Operands[0].Text.starts_with("_");
    bool IsIncludeGuard =
        SetsMacro ? &Next == File.All.data() + 1 && Next.In->If
                  : Line->Name == "pragma" && Line->mentions("once");
    if (Configures || IsIncludeGuard || (Line->includes() && !LastCode))
      ShouldFollow.push_back(Line->End);
    if (Configures && Header.empty())
      MustFollow.push_back(Line->End);
    if (!Header.empty()) {
      if (Configures)
        Library = Next.In;
      Included[Header].push_back({Line->End, Next.In});
    }
  }
}

bool IncludePlaces::has(StringRef Header, unsigned Use) const {
  auto Has = [&](StringRef Name) {
    auto Found = Included.find(Name);
    return Found != Included.end() &&
           any_of(Found->second, [&](const Place &Line) {
             return Line.Offset <= Use && Line.In->holds(Use);
           });
  };
  return Has(Header) ||
         (Header.consume_back(".h") && Has(("c" + Header).str()));
}

std::optional<unsigned> IncludePlaces::placeFor(unsigned Use) const {
  auto LastOf = [&](const std::vector<unsigned> &Ends) {
    auto After = upper_bound(Ends, Use);
    return After == Ends.begin() ? 0 : After[-1];
  };
  unsigned Wanted = LastOf(ShouldFollow), Needed = LastOf(MustFollow);
  std::optional<unsigned> Best;
  for (const Place &Each :
       make_range(std::ranges::lower_bound(Free, Needed, {}, &Place::Offset),
                  Free.end())) {
    if (Each.Offset > Use || (Best && *Best >= Wanted))
      break;
    if (Each.In->holds(Use))
      Best = Each.Offset;
  }
  return Best;
}

} // namespace cudalint
