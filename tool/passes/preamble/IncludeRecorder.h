// Watches the preprocessor for what a PreamblePlan is made from. It runs in the
// scan that proposes a plan, in the parse that builds its preamble, and in
// every parse on that preamble, to prove that the plan still fits.
#pragma once

#include "tool/passes/preamble/PreamblePlan.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

class IncludeRecorder : public clang::PPCallbacks {
public:
  /// \p Earlier is the trace of the preamble that the text is read on, if any.
  IncludeRecorder(clang::Preprocessor &PP, const LibraryTrace *Earlier)
      : PP(PP), Earlier(Earlier) {}

  /// Says that the text comes from sourceOf, after the steps \p Taken.
  void readPlan(llvm::ArrayRef<PreambleStep> Taken);

  /// The preprocessor has one watcher of tokens and no callback for the names
  /// in an #if, so ArchTracker passes these on.
  void token(const clang::Token &Next);
  void mention(const clang::IdentifierInfo *Name);
  /// It passes on each #define and #undef too. Either definition may be null.
  void change(const clang::IdentifierInfo *Macro,
              const clang::MacroInfo *Before, const clang::MacroInfo *Now);

  /// A library found no \p Name: the user's code may be meant to declare it.
  void missed(llvm::StringRef Name);

  const UserTrace &user() const { return User; }
  /// With the earlier trace.
  LibraryTrace takeLibraries();
  /// How many tokens a step's headers came to.
  size_t weightOf(unsigned Step) const { return Weights.lookup(Step); }

private:
  using Loc = clang::SourceLocation;
  using Token = clang::Token;

  void HasInclude(Loc, llvm::StringRef Name, bool, clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override;
  bool FileNotFound(llvm::StringRef Name) override;
  void InclusionDirective(Loc Hash, const Token &Keyword, llvm::StringRef Name,
                          bool IsAngled, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File,
                          llvm::StringRef Folder, llvm::StringRef,
                          const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        Loc) override;
  void PragmaDirective(Loc Start, clang::PragmaIntroducerKind) override;

  void finishStep();
  unsigned position() const { return User.Headers.size(); }

  clang::Preprocessor &PP;
  const LibraryTrace *Earlier;
  bool ReadsPlan = false;
  UserTrace User;
  LibraryTrace Libraries;
  llvm::DenseMap<unsigned, size_t> Weights;
  size_t TokensInStep = 0;

  /// How many files deep we are in a library or in the built-in text.
  unsigned LibraryDepth = 0;
  /// What the last #include in the user's code named.
  enum { UserFile, NewLibrary, OtherLibrary } Included = UserFile;
  bool InStep = false;
  /// Set by code that no later #include can be lifted over.
  bool Closed = false;
  int OpenBraces = 0;
  bool InDeclaration = false;

  llvm::DenseSet<const clang::IdentifierInfo *> Mentioned, ReadInStep;
  /// The macros that this step has set, as they were before it.
  llvm::DenseMap<const clang::IdentifierInfo *, const clang::MacroInfo *>
      SetInStep;
};

} // namespace cudalint
