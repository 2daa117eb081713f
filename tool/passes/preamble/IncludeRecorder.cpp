#include "tool/passes/preamble/IncludeRecorder.h"

#include "clang/Lex/HeaderSearch.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

void IncludeRecorder::readPlan(ArrayRef<PreambleStep> Taken) {
  ReadsPlan = true;
  for (const PreambleStep &Done : Taken)
    User.Headers.push_back(Done.Header);
}

void IncludeRecorder::token(const Token &Next) {
  TokensInStep += InStep;
  if (!Next.isLiteral() && Next.getIdentifierInfo())
    mention(Next.getIdentifierInfo());
  if (LibraryDepth)
    return;
  OpenBraces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
  InDeclaration = !Next.isOneOf(tok::semi, tok::r_brace);
}

void IncludeRecorder::mention(const IdentifierInfo *Name) {
  if (InStep)
    ReadInStep.insert(Name);
  else if (!LibraryDepth && !Closed && Mentioned.insert(Name).second)
    User.FirstMentions.emplace_back(Name->getName(), position());
}

void IncludeRecorder::missed(StringRef Name) {
  if (InStep)
    Libraries.Changes.add(Name, position());
}

LibraryTrace IncludeRecorder::takeLibraries() {
  if (Earlier) {
    llvm::append_range(Libraries.Reads.Entries, Earlier->Reads.Entries);
    llvm::append_range(Libraries.Changes.Entries, Earlier->Changes.Entries);
    Libraries.Searched.insert(Earlier->Searched.begin(),
                              Earlier->Searched.end());
    Libraries.Preincluded = Earlier->Preincluded;
  }
  Libraries.Reads.sort();
  Libraries.Changes.sort();
  return std::move(Libraries);
}

void IncludeRecorder::HasInclude(Loc, StringRef Name, bool,
                                 OptionalFileEntryRef,
                                 SrcMgr::CharacteristicKind) {
  Libraries.Searched.insert(Name.str());
}

bool IncludeRecorder::FileNotFound(StringRef Name) {
  Libraries.Searched.insert(Name.str());
  return false;
}

void IncludeRecorder::InclusionDirective(
    Loc Hash, const Token &Keyword, StringRef Name, bool IsAngled,
    CharSourceRange, OptionalFileEntryRef File, StringRef Folder, StringRef,
    const Module *, bool, SrcMgr::CharacteristicKind) {
  if (!Name.starts_with("/") &&
      (IsAngled || Folder != llvm::sys::path::parent_path(
                                 PP.getSourceManager().getFilename(Hash))))
    Libraries.Searched.insert(Name.str());
  if (File && LibraryDepth && !Earlier)
    Libraries.Preincluded.insert(File->getName().str());
  bool IsLibrary =
      File &&
      SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*File));
  // In a preamble, the user's file would become part of the library.
  if (InStep && File && !IsLibrary)
    Libraries.FirstUnfit = std::min(Libraries.FirstUnfit, position());
  if (LibraryDepth)
    return;
  Included = IsLibrary ? OtherLibrary : UserFile;
  if (!IsLibrary || llvm::is_contained(User.Headers, Name) ||
      (Earlier && Earlier->Preincluded.contains(File->getName().str())))
    return;
  Closed |= OpenBraces || InDeclaration || Name.contains('>') ||
            !Keyword.getIdentifierInfo()->isStr("include") ||
            position() == MaxSteps - 1;
  if (Closed)
    return;
  User.Headers.push_back(Name.str());
  Included = NewLibrary;
}

void IncludeRecorder::LexedFileChanged(FileID File,
                                       LexedFileChangeReason Reason,
                                       SrcMgr::CharacteristicKind, FileID,
                                       Loc) {
  if (Reason == LexedFileChangeReason::ExitFile) {
    if (LibraryDepth == 1)
      finishStep();
    LibraryDepth -= LibraryDepth > 0;
  } else if (LibraryDepth || (!Earlier && File == PP.getPredefinesFileID())) {
    ++LibraryDepth;
  } else if (Included != UserFile) {
    LibraryDepth = 1;
    InStep = Included == NewLibrary;
  }
}

void IncludeRecorder::finishStep() {
  for (const IdentifierInfo *Name : ReadInStep)
    Libraries.Reads.add(Name->getName(), position());
  for (auto [Name, Before] : SetInStep)
    if (const MacroInfo *Now = PP.getMacroInfo(Name);
        Now != Before &&
        !(Now && Before && Now->isIdenticalTo(*Before, PP, false)))
      Libraries.Changes.add(Name->getName(), position());
  if (TokensInStep)
    User.FirstParsed = std::min(User.FirstParsed, position());
  Weights[position()] += std::exchange(TokensInStep, 0);
  ReadInStep.clear();
  SetInStep.clear();
  InStep = false;
}

/// These change layouts, or macros with no callback.
void IncludeRecorder::PragmaDirective(Loc Start, PragmaIntroducerKind) {
  if (LibraryDepth || ReadsPlan || Closed)
    return;
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedSpellingLoc(Start);
  StringRef Line = Sources.getBufferData(File).substr(Offset).split('\n').first;
  Closed = Line.contains("pack") || Line.contains("_macro");
}

void IncludeRecorder::change(const IdentifierInfo *Macro,
                             const MacroInfo *Before, const MacroInfo *Now) {
  mention(Macro);
  if (InStep)
    SetInStep.try_emplace(Macro, Before);
  if (LibraryDepth || Closed)
    return;
  std::string Text = "#undef " + Macro->getName().str();
  if (Now)
    Text = "#define " +
           Lexer::getSourceText(
               CharSourceRange::getTokenRange(Now->getDefinitionLoc(),
                                              Now->getDefinitionEndLoc()),
               PP.getSourceManager(), PP.getLangOpts())
               .str();
  User.Macros.push_back({{Macro->getName().str(), Text}, position()});
}

} // namespace cudalint
