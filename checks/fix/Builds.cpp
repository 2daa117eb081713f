#include "checks/fix/Builds.h"

#include "analysis/Syntax.h"
#include "checks/fix/Written.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

static void addDistinct(SmallVectorImpl<MacroInFile> &Known,
                        ArrayRef<MacroDefinition> Macros, FileID File) {
  for (const MacroDefinition &New : Macros)
    if (llvm::none_of(Known, [&](const MacroInFile &Old) {
          return Old.Macro->Parameters == New.Parameters &&
                 std::ranges::equal(Old.Macro->Body, New.Body, {}, &Word::Text,
                                    &Word::Text);
        }))
      Known.push_back({&New, File});
}

Builds::Builds(Pass &P) : P(P) {
  const SourceManager &Sources = P.sources();
  for (unsigned I = 1; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    if (!Entry.isFile() || !P.isUserCode(Start))
      continue;
    FileID File = Sources.getFileID(Start);
    if (Outlines.contains(Sources.getBufferData(File).data()))
      continue;
    for (const Word &Each : outline(File).All) {
      for (const Word &Part : Each.Line ? Words(Each.Line->Operands) : Each)
        if (Part.isName())
          Names[Part.Text] |= File != Sources.getMainFileID();
      if (Each.Line && Each.Line->includes())
        Includes[Each.Line->fileName()].push_back(
            Start.getLocWithOffset(Each.Offset));
    }
    for (const auto &[Name, Macros] : outline(File).Macros)
      addDistinct(UserMacros[Name], Macros, File);
  }
}

const Outline &Builds::outline(FileID File) const {
  StringRef Text = P.sources().getBufferData(File);
  return Outlines.try_emplace(Text.data(), Text).first->second;
}

const IncludePlaces &Builds::includePlaces(FileID File) const {
  return Places.try_emplace(&outline(File), outline(File)).first->second;
}

Words Builds::wordsOf(CharSourceRange Range) const {
  if (Range.isInvalid())
    return {};
  auto [File, Begin] = P.sources().getDecomposedLoc(Range.getBegin());
  auto [EndFile, End] = P.sources().getDecomposedLoc(Range.getEnd());
  return File == EndFile
             ? outline(File).between(Begin, End + Range.isTokenRange())
             : Words();
}

bool Builds::wasMacro(StringRef Name) const {
  return P.ast().Idents.get(Name).hadMacroDefinition();
}

SmallVector<MacroInFile>
Builds::definitionsOf(StringRef Name, ArrayRef<FileID> Libraries) const {
  SmallVector<MacroInFile> Found;
  if (auto Own = UserMacros.find(Name); Own != UserMacros.end())
    llvm::append_range(Found, Own->second);
  for (FileID File : Libraries) {
    const auto &Macros = outline(File).Macros;
    if (auto Theirs = Macros.find(Name); Theirs != Macros.end())
      addDistinct(Found, Theirs->second, File);
  }
  return Found;
}

SourceLocation Builds::placeOf(const MacroInFile &Defined) const {
  return P.sources().getComposedLoc(Defined.File, Defined.Macro->Place->Offset);
}

bool Builds::anyBranchAround(
    SourceLocation Place, SourceLocation Use,
    llvm::function_ref<bool(const Branch &, FileID)> Matches) const {
  const SourceManager &Sources = P.sources();
  auto HoldsUse = [&](const Branch &Around, FileID File) {
    for (SourceLocation At = Sources.getFileLoc(Use); At.isValid();
         At = Sources.getIncludeLoc(Sources.getFileID(At)))
      if (Sources.getFileID(At) == File)
        return Around.holds(Sources.getFileOffset(At));
    return false;
  };
  for (Place = Sources.getFileLoc(Place); P.isUserCode(Place);
       Place = Sources.getIncludeLoc(Sources.getFileID(Place))) {
    auto [File, Offset] = Sources.getDecomposedExpansionLoc(Place);
    for (const Branch *Around = &outline(File).branchAt(Offset); Around->If;
         Around = Around->Outer)
      if (!HoldsUse(*Around, File) && Matches(*Around, File))
        return true;
  }
  return false;
}

bool Builds::isInIncluder(SourceLocation Code, SourceLocation Use) const {
  const SourceManager &Sources = P.sources();
  FileID Holder = Sources.getFileID(Sources.getFileLoc(Code));
  for (Use = Sources.getFileLoc(Use); Use.isValid();) {
    Use = Sources.getIncludeLoc(Sources.getFileID(Use));
    if (Use.isValid() && Sources.getFileID(Use) == Holder)
      return true;
  }
  return false;
}

bool Builds::isBuiltWith(SourceLocation Code, SourceLocation Use) const {
  FileID UseFile = P.sources().getFileID(P.sources().getFileLoc(Use));
  return !isInIncluder(Code, Use) &&
         !anyBranchAround(Code, Use, [&](const Branch &Around, FileID File) {
           return File == UseFile || Around.If->Branches.size() > 1;
         });
}

/// Whether a word matches in another branch of the conditional.
static bool anyAlternative(const Outline &File, const Branch &Taken,
                           llvm::function_ref<bool(const Word &)> Matches) {
  return llvm::any_of(Taken.If->Branches, [&](const Branch *Other) {
    return Other != &Taken &&
           llvm::any_of(File.between(Other->Begin, Other->End), Matches);
  });
}

bool Builds::mayHaveRival(const MacroInFile &Defined,
                          SourceLocation Use) const {
  auto IsInclude = [](const Word &Each) {
    return Each.Line && Each.Line->includes();
  };
  return isInIncluder(placeOf(Defined), Use) ||
         anyBranchAround(
             placeOf(Defined), Use, [&](const Branch &Around, FileID File) {
               return anyAlternative(outline(File), Around, IsInclude);
             });
}

bool Builds::sharesSwitch(SourceLocation Use, const Directive &If) const {
  return anyBranchAround(Use, {}, [&](const Branch &Around, FileID) {
    return llvm::any_of(If.Operands, [&](const Word &Each) {
      return Each.isName() && Each.Text != "defined" &&
             Around.If->mentions(Each.Text);
    });
  });
}

bool Builds::mayHaveStandIn(const NamedDecl &Function,
                            SourceLocation Use) const {
  const SourceManager &Sources = P.sources();
  StringRef Header = llvm::sys::path::filename(
      Sources.getFilename(Sources.getFileLoc(Function.getLocation())));
  StringRef Name = nameOf(&Function);
  Name.consume_back("_v2");
  auto StandsIn = [&](const Word &Each) {
    const Directive *Line = Each.Line;
    return Each.Text == Name ||
           (Line && !Line->fileName().empty() && Line->fileName() != Header &&
            Line->Operands[0].Text != "<");
  };
  return llvm::any_of(Includes.lookup(Header), [&](SourceLocation Place) {
    return anyBranchAround(Place, Use, [&](const Branch &Around, FileID File) {
      return anyAlternative(outline(File), Around, StandsIn) &&
             !sharesSwitch(Use, *Around.If);
    });
  });
}

/// Whether the header has the name. One of C++'s may use any name of `std`.
static bool isUsedBy(StringRef Header, StringRef Name) {
  namespace stdlib = tooling::stdlib;
  if (!Header.ends_with(".h"))
    return Name == "new" || stdlib::Symbol::named("std::", Name);
  auto Known = stdlib::Symbol::named("", Name, stdlib::Lang::C);
  return Known && Known->header() &&
         Known->header()->name().trim("<>") == Header;
}

bool Builds::mayDisturb(StringRef Header, SourceLocation Place) const {
  auto [Known, IsNew] = Clashes.try_emplace(Header);
  if (IsNew)
    for (const auto &[Name, Macros] : UserMacros)
      for (const MacroInFile &Each : Macros)
        if (isUsedBy(Header, Name) &&
            !includePlaces(Each.File).has(Header, Each.Macro->Place->Offset))
          Known->second.push_back(placeOf(Each));
  return llvm::any_of(Known->second, [&](SourceLocation Defined) {
    return P.sources().isBeforeInTranslationUnit(Defined, Place);
  });
}

bool Builds::variesItself(StringRef Name) const {
  SmallVector<MacroInFile> Defined = definitionsOf(Name);
  if (Defined.size() != 1)
    return !Defined.empty();
  // A source's macro may configure a header, and another source's otherwise.
  if (Defined[0].File == P.sources().getMainFileID() && Names.lookup(Name))
    return true;
  // `#ifndef N` before `#define N 1` asks for -DN=2.
  return !wasMacro(Name) ||
         anyBranchAround(placeOf(Defined[0]), {},
                         [&](const Branch &Around, FileID) {
                           return Around.If->Branches.size() > 1 ||
                                  Around.If->mentions(Name);
                         });
}

bool Builds::varies(StringRef Name) const {
  if (!UserMacros.contains(Name))
    return false;
  auto [Known, IsNew] = Varying.try_emplace(Name);
  if (IsNew)
    Known->second = variesItself(Name) ||
                    llvm::any_of(namesIn(Name).keys(), [&](StringRef Inner) {
                      return variesItself(Inner);
                    });
  return Known->second;
}

bool Builds::varies(Words Text) const {
  return llvm::any_of(
      Text, [&](const Word &Each) { return Each.Line || varies(Each.Text); });
}

bool Builds::varies(const Stmt *Node) const {
  Words Text = wordsOf(writtenRange(P, Node->getSourceRange()));
  return Text.empty() || varies(Text);
}

const llvm::StringSet<> &Builds::namesIn(StringRef Macro) const {
  auto [Known, IsNew] = Expansions.try_emplace(Macro);
  llvm::StringSet<> &Found = Known->second;
  for (SmallVector<StringRef> Pending(IsNew, Macro); !Pending.empty();)
    for (const MacroInFile &Defined : definitionsOf(Pending.pop_back_val()))
      for (const Word &Each : Defined.Macro->Body)
        if (Each.isName() &&
            !llvm::is_contained(Defined.Macro->Parameters, Each.Text) &&
            Found.insert(Each.Text).second)
          Pending.push_back(Each.Text);
  return Found;
}

bool Builds::anyDefinitionBehind(
    StringRef Macro,
    llvm::function_ref<bool(const MacroDefinition &)> Matches) const {
  auto Holds = [&](StringRef Name) {
    return llvm::any_of(definitionsOf(Name), [&](const MacroInFile &Defined) {
      return Matches(*Defined.Macro);
    });
  };
  return Holds(Macro) || llvm::any_of(namesIn(Macro).keys(), Holds);
}

bool Builds::mayExpandTo(StringRef Macro,
                         llvm::function_ref<bool(const Word &)> Matches) const {
  return anyDefinitionBehind(Macro, [&](const MacroDefinition &Each) {
    return llvm::any_of(Each.Body, Matches);
  });
}

} // namespace cudalint
