#include "tool/project/Selection.h"

#include "checks/Catalogue.h"
#include "support/Text.h"
#include "tool/project/PyTorch.h"
#include "tool/source/Paths.h"
#include "toolkit/NvccTargets.h"
#include "toolkit/Releases.h"

#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace cudalint {

Expected<ArchSet> parseArchList(StringRef List, const Toolkit &Kit) {
  ArchSet Offered = Kit.archs(), Archs;
  for (const std::string &Word : cudalint::split(List, ",; ")) {
    if (ArchSet Group = archsOfGroup(Word, Kit); !Group.empty()) {
      Archs.merge(Group);
      continue;
    }
    std::optional<Arch> Target = Arch::parse(Word);
    if (!Target || !(isKnownArch(*Target) || Offered.contains(*Target)))
      return failure("unknown architecture '" + Word + "'; CUDA " +
                     Kit.Release.str() + " has " + describeArchs(Offered));
    Archs.insert(*Target);
  }
  if (Archs.empty())
    return failure("no architecture in '" + List + "'");
  return Archs;
}

ArchSet archsMentionedIn(StringRef List) {
  ArchSet Archs;
  for (const std::string &Word : cudalint::split(List, ",; \t\"'")) {
    if (StringRef Named = archsOfPyTorchName(Word); !Named.empty())
      Archs.merge(archsMentionedIn(Named));
    else if (std::optional<Arch> Target = Arch::parse(Word);
             Target && isKnownArch(*Target))
      Archs.insert(*Target);
  }
  return Archs;
}

std::optional<bool> matchGlobs(StringRef List, StringRef Name) {
  std::optional<bool> Verdict;
  for (StringRef Glob : cudalint::split(List, ", \t\n")) {
    bool Negative = Glob.consume_front("-");
    if (auto Pattern = expectedToOptional(GlobPattern::create(Glob));
        Pattern && Pattern->match(Name))
      Verdict = !Negative;
  }
  return Verdict;
}

std::optional<bool> selectsCheck(StringRef List, StringRef Name) {
  std::vector<std::string> Globs = cudalint::split(List, ", \t\n");
  if (isPedantic(Name))
    std::erase_if(Globs, [](StringRef Glob) {
      return !Glob.starts_with("-") && !isPedantic(Glob);
    });
  return matchGlobs(cudalint::join(Globs, ","), Name);
}

Expected<std::set<std::string>> selectChecks(StringRef List,
                                             const std::set<std::string> &Known,
                                             std::set<std::string> Current) {
  for (const std::string &Glob : cudalint::split(List, ", \t\n"))
    if (none_of(Known,
                [&](StringRef Name) { return matchGlobs(Glob, Name); })) {
      StringRef Name = StringRef(Glob).ltrim('-');
      std::string Hint = suggest(Name, std::vector(Known.begin(), Known.end()));
      return failure("unknown check '" + Name + "'" +
                     (Hint.empty() ? "; see --list-checks" : Hint));
    }
  if (!List.trim().empty() && !List.ltrim().starts_with("-"))
    Current.clear();
  for (const std::string &Name : Known)
    if (std::optional<bool> Verdict = selectsCheck(List, Name)) {
      if (*Verdict)
        Current.insert(Name);
      else
        Current.erase(Name);
    }
  return Current;
}

std::string nearest(StringRef Written, ArrayRef<std::string> Candidates) {
  // An abbreviation is near whatever its distance: "archs".
  return *std::ranges::min_element(Candidates, {}, [&](StringRef Other) {
    return std::pair(Other.take_front(4) != Written.take_front(4),
                     Written.edit_distance(Other));
  });
}

std::string suggest(StringRef Written, ArrayRef<std::string> Candidates) {
  std::string Nearest = nearest(Written, Candidates);
  if (Written.edit_distance(Nearest) > Written.size() / 3 + 1)
    return "";
  return "; did you mean '" + Nearest + "'?";
}

} // namespace cudalint
