// Watches one pass's preprocessor, and notes each piece of text that would read
// differently for another target. Coverage then decides which pieces matter.
#pragma once

#include "analysis/Conditionals.h"
#include "analysis/Targets.h"
#include "tool/passes/Condition.h"
#include "tool/passes/DeclarationScanner.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

class IncludeRecorder;

struct ArchRegion {
  /// As pathOf gives it, and byte offsets.
  std::string File;
  unsigned Begin = 0, End = 0;
  /// The targets for which the text may differ from this pass's.
  TargetMask Differs = 0;
  bool InUserCode = false;
  /// Another branch includes a file, which could declare anything, or is an
  /// #error.
  bool Opaque = false;
  /// The functions that this pass's branch declares.
  std::vector<std::string> Functions;
  /// Its other names, and all names and macros of the other branches.
  std::vector<std::string> Others;
  /// Where the region is the user's use of __CUDA_ARCH__ as a number, its raw
  /// location.
  clang::SourceLocation::UIntTy Number = 0;
};

struct ArchLog {
  std::vector<ArchRegion> Regions;
  /// The targets for which a macro may have another definition, or none.
  llvm::DenseMap<const clang::IdentifierInfo *, TargetMask> Macros;
  /// The identifiers in the user's code, after macro expansion.
  llvm::DenseSet<const clang::IdentifierInfo *> UserNames;
  std::vector<ArchBranch> Branches;
  std::vector<ArchTest> Tests;
};

class ArchTracker : public clang::PPCallbacks {
public:
  ArchTracker(clang::Preprocessor &PP, const TargetSpace &Space,
              PassTarget Target, PassTarget Libraries, ArchLog &Log,
              IncludeRecorder &Recorder);

  /// The targets that may not compile the text at the current position.
  TargetMask enclosing() const;

private:
  using Loc = clang::SourceLocation;
  using Token = clang::Token;
  using Definition = clang::MacroDefinition;

  /// An #if and its #elif and #else branches.
  struct Group {
    Loc Start;
    bool InBody = false;
    unsigned TypeDepth = 0;

    TargetMask Differs = 0;
    /// The keywords that open and close the branch that this pass takes.
    Loc Taken, TakenEnd;
    /// The keywords of the conditions tested so far.
    llvm::SmallVector<Loc, 2> Tested;
    llvm::SmallSetVector<const clang::IdentifierInfo *, 4> Functions, Others;
    /// The macros that the taken branch sets, as they were before it.
    llvm::SmallDenseMap<const clang::IdentifierInfo *, const clang::MacroInfo *>
        Before;

    bool Opaque = false;
    /// Its conditions, in the user's code.
    std::vector<ArchTest> Tests;
    bool Compares = false;
  };

  void FileChanged(Loc Where, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID Previous) override;
  void MacroExpands(const Token &Name, const Definition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const Token &Name,
                    const clang::MacroDirective *Now) override;
  void MacroUndefined(const Token &Name, const Definition &Before,
                      const clang::MacroDirective *) override;
  void If(Loc Keyword, clang::SourceRange, ConditionValueKind Value) override;
  void Elif(Loc Keyword, clang::SourceRange, ConditionValueKind Value,
            Loc) override;
  void Ifdef(Loc Keyword, const Token &Name, const Definition &Macro) override;
  void Ifndef(Loc Keyword, const Token &Name, const Definition &Macro) override;
  void Elifdef(Loc Keyword, const Token &Name,
               const Definition &Macro) override;
  void Elifndef(Loc Keyword, const Token &Name,
                const Definition &Macro) override;
  void Else(Loc Keyword, Loc) override;
  void Endif(Loc Keyword, Loc) override;

  void open(Loc Keyword);
  void enterBranch(Loc Keyword, TargetMask Differs, bool Taken);
  void leaveBranch(Loc Keyword);
  void redefine(const Token &Name, const clang::MacroInfo *Before);
  void test(Loc Keyword, bool Taken);
  void test(Loc Keyword, const Token &Name, bool Taken);
  void noteTest(ArchTest Test,
                llvm::ArrayRef<const clang::IdentifierInfo *> Names,
                TargetMask Differs);
  TargetMask differsIn(const Condition &Test) const;
  TargetMask differsInMacro(const Token &Name, bool ByValue) const;
  ArchRegion region(Loc Begin, Loc End, TargetMask Differs) const;
  void declare(DeclarationScanner::Declared Found);
  void markRedefined(const Group &Closed);
  void addRegion(Group &Closed, Loc End);
  void readSkipped(Group &Closed, Loc Begin, Loc End);
  std::string describeTaken(const Group &Closed) const;

  clang::Preprocessor &PP;
  const TargetSpace &Space;
  PassTarget ForUser, ForLibraries;
  /// The one of these that the current file is read for.
  PassTarget Target;
  ArchLog &Log;
  IncludeRecorder &Recorder;
  std::vector<Group> Groups;
  DeclarationScanner Position;
  /// The user's macros that a comparison of the architecture defines.
  llvm::DenseSet<const clang::IdentifierInfo *> Compared;
  bool InUserFile = false;
};

} // namespace cudalint
