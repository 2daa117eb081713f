// Watches one pass's preprocessor, and notes each piece of text that would read
// differently for another target. Coverage then decides which pieces matter.
#pragma once

#include "checks/analysis/Conditionals.h"
#include "tool/passes/DeclarationScanner.h"
#include "tool/passes/Targets.h"

#include "clang/Lex/Preprocessor.h"

namespace cudalint {

struct ArchRegion {
  /// As pathOf gives it, and byte offsets.
  std::string File;
  unsigned Begin = 0, End = 0;
  /// The targets for which the text may differ from this pass's.
  TargetMask Differs = 0;
  bool InUserCode = false;
  /// Another branch includes a file, which could declare anything.
  bool Opaque = false;
  /// What any of its branches declares or defines outside functions.
  std::vector<std::string> Names;
};

struct ArchLog {
  std::vector<ArchRegion> Regions;
  /// The targets for which a macro may have another definition, or none.
  llvm::DenseMap<const clang::IdentifierInfo *, TargetMask> Macros;
  /// The identifiers in the user's code, after macro expansion.
  llvm::DenseSet<const clang::IdentifierInfo *> UserNames;
  std::vector<ArchBranch> Branches;
};

class ArchTracker : public clang::PPCallbacks {
public:
  ArchTracker(clang::Preprocessor &PP, const TargetSpace &Space,
              PassTarget Target, ArchLog &Log);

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
    TargetMask Differs = 0;
    /// The keywords that open and close the branch that this pass takes.
    Loc Taken, TakenEnd;
    /// The keywords of the conditions tested so far.
    llvm::SmallVector<Loc, 2> Tested;
  };

  void FileChanged(Loc Where, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID Previous) override;
  void MacroExpands(const Token &Name, const Definition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const Token &Name, const clang::MacroDirective *) override;
  void MacroUndefined(const Token &Name, const Definition &,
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
  void redefine(const Token &Name);
  TargetMask differsInCondition(Loc Keyword) const;
  TargetMask differsInMacro(const Token &Name, bool ByValue) const;
  ArchRegion region(Loc Begin, Loc End, TargetMask Differs) const;
  void addText(const Group &Text, Loc End);
  std::string describeTaken(const Group &Closed) const;

  clang::Preprocessor &PP;
  const TargetSpace &Space;
  PassTarget Target;
  ArchLog &Log;
  std::vector<Group> Groups;
  DeclarationScanner Position;
  bool InUserFile = false;
};

} // namespace cudalint
