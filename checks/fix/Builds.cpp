#include "checks/fix/Builds.h"

#include "checks/fix/Written.h"

#include "clang/Basic/SourceManager.h"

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
    for (const Word &Each : outline(File).All)
      for (const Word &Part : Each.Line ? Words(Each.Line->Operands) : Each)
        if (Part.isName())
          Names[Part.Text] |= File != Sources.getMainFileID();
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

bool Builds::mayHaveRival(const MacroInFile &Defined,
                          SourceLocation Use) const {
  return isInIncluder(placeOf(Defined), Use) ||
         anyBranchAround(
             placeOf(Defined), Use, [&](const Branch &Around, FileID File) {
               return llvm::any_of(
                   Around.If->Branches, [&](const Branch *Other) {
                     return Other != &Around &&
                            llvm::any_of(
                                outline(File).between(Other->Begin, Other->End),
                                [](const Word &Each) {
                                  return Each.Line && Each.Line->includes();
                                });
                   });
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

} // namespace cudalint
