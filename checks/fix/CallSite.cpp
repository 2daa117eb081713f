#include "checks/fix/CallSite.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// The messages that check macros build change nothing, and neither does the
/// name of a function that the parser could not choose.
static bool mayHaveEffect(const Stmt *Node, const ASTContext &AST) {
  const auto *E = dyn_cast_or_null<Expr>(Node);
  if (!E)
    return Node != nullptr;
  E = E->IgnoreParenCasts();
  if (isa<OverloadExpr>(E) ||
      (isa<CXXDefaultArgExpr>(E) && isOneOf(standardClassName(E->getType()),
                                            {"allocator", "source_location"})))
    return false;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  bool BuildsText =
      standardClassName(E->getType()).starts_with("basic_string") &&
      (isa<CXXBindTemporaryExpr, CXXConstructExpr>(E) ||
       (Operator && Operator->getOperator() == OO_Plus));
  if (!BuildsText)
    return E->HasSideEffects(AST);
  return llvm::any_of(E->children(), [&](const Stmt *Part) {
    return mayHaveEffect(Part, AST);
  });
}

/// Whether \p Operand reads an object of a type that \p Call writes.
static bool mayReadOutput(const Stmt *Operand, const JitCall &Call,
                          const ASTContext &AST) {
  return anyNode(Operand, [&](const Stmt *Node) {
    const auto *Load = dyn_cast<ImplicitCastExpr>(Node);
    return Load && Load->getCastKind() == CK_LValueToRValue &&
           llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
             QualType Output = Argument->getType()->getPointeeType();
             return !Output.isNull() &&
                    AST.hasSameType(Output, Load->getType());
           });
  });
}

/// Whether \p Child runs whenever \p Node does, once, and before anything else
/// in it that has an effect.
static bool runsFirst(const Stmt *Node, const Stmt *Child, const JitCall &Call,
                      const ASTContext &AST) {
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return Child == *If->child_begin();
  if (const auto *Do = dyn_cast<DoStmt>(Node))
    return Child == Do->getBody() && constantOf(Do->getCond(), AST) == 0;
  if (const auto *Logic = dyn_cast<BinaryOperator>(Node);
      Logic && (Logic->isLogicalOp() || Logic->isCommaOp()))
    return Child == Logic->getLHS();
  if (llvm::any_of(variablesIn(Node), std::mem_fn(&VarDecl::isStaticLocal)))
    return false;
  if (isa<CompoundStmt, DeclStmt, ReturnStmt, SwitchStmt,
          AbstractConditionalOperator>(Node))
    return Child == *Node->child_begin();
  return isa<Expr>(Node) && !isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(Node) &&
         llvm::none_of(Node->children(), [&](const Stmt *Sibling) {
           return Sibling != Child && (mayHaveEffect(Sibling, AST) ||
                                       mayReadOutput(Sibling, Call, AST));
         });
}

/// The variable that a statement stores the result of \p Call in, if that is
/// all it does.
static StringRef statusVariable(const Pass &P, const Stmt *Whole,
                                const Expr *Call) {
  if (const auto *Full = dyn_cast<FullExpr>(Whole))
    Whole = Full->getSubExpr();
  auto GetsStatus = [&](QualType Type, const Expr *E) {
    return E && E->IgnoreImplicit() == Call && !Type->isBooleanType() &&
           !Whole->getBeginLoc().isMacroID();
  };
  if (const auto *Assign = dyn_cast<BinaryOperator>(Whole))
    if (Assign->getOpcode() == BO_Assign &&
        isa<DeclRefExpr>(Assign->getLHS()) &&
        GetsStatus(Assign->getType(), Assign->getRHS()))
      return textOf(P, Assign->getLHS());
  for (const VarDecl *Variable : variablesIn(Whole))
    if (cast<DeclStmt>(Whole)->isSingleDecl() &&
        GetsStatus(Variable->getType(), Variable->getInit()))
      return Variable->getName();
  return "";
}

std::optional<CallSite> CallSite::find(Pass &P, const JitCall &Call) {
  const FunctionDecl *Function = Call.Where->Function;
  if (!Function || !Call.Call->getType()->isIntegralOrEnumerationType() ||
      P.locate(Call.Loc).Line != P.locate(Call.Call->getExprLoc()).Line)
    return std::nullopt;
  std::optional<StatementSite> Site =
      statementAround(P, Function->getBody(), Call.Call);
  if (!Site)
    return std::nullopt;
  for (auto [Node, Child] : llvm::zip(Site->Path, llvm::drop_begin(Site->Path)))
    if (!runsFirst(Node, Child, Call, P.ast()))
      return std::nullopt;

  CallSite Found{P, Call, *Site, writtenRange(P, Call.Call->getSourceRange())};
  // A jump may not cross a declaration that has an initialiser.
  Found.Braced =
      !Site->isInBlock() || llvm::any_of(Site->Parent->children(),
                                         llvm::IsaPred<LabelStmt, SwitchCase>);
  if (Found.Range.isInvalid() ||
      (Found.Braced && isa<DeclStmt>(Site->statement())))
    return std::nullopt;
  std::set<Location> Earlier;
  for (const JitCall &Other : jitCalls(P))
    if (Location Place = P.locate(Other.Call->getBeginLoc());
        Other.Where->Function == Function &&
        Other.Entry->Does != Role::Create &&
        Place < P.locate(Call.Call->getBeginLoc()))
      Earlier.insert(Place);
  Found.Ordinal = Earlier.size() + (Call.Link != nullptr);
  Found.Status = statusVariable(P, Site->statement(), Call.Call);
  Found.StoresStatus = !Found.Status.empty();
  if (!Found.StoresStatus)
    Found.Status = Found.freshName("jitStatus");
  return Found;
}

std::string CallSite::freshName(StringRef Stem) const {
  const SourceManager &Sources = P.sources();
  StringRef Text = Sources.getBufferData(Sources.getFileID(Range.getBegin()));
  for (unsigned Number = 1, Skip = Ordinal;; ++Number) {
    std::string Name = Stem.str() + (Number > 1 ? std::to_string(Number) : "");
    if (!Text.contains(Name) && Skip-- == 0)
      return Name;
  }
}

std::string CallSite::failed() const {
  // Success is the first enumerator of every status type.
  const EnumDecl *Statuses = Call.Call->getType()->getAsEnumDecl();
  if (Statuses && !Statuses->isScoped() && !Statuses->enumerators().empty())
    if (const EnumConstantDecl *First = *Statuses->enumerator_begin();
        First->getInitVal() == 0 &&
        Statuses->getDeclContext()->getRedeclContext()->isTranslationUnit())
      return Status + " != " + First->getName().str();
  return "(int)" + Status + " != 0";
}

bool CallSite::rewrite(FixBuilder &Builder, std::vector<std::string> Before,
                       const std::vector<std::string> &After) {
  std::ranges::sort(Changes, {}, [](auto &Of) {
    return Of.first.getBegin().getRawEncoding();
  });
  std::string Text;
  SourceLocation Copied = Range.getBegin();
  for (const auto &[Part, NewText] : Changes) {
    if (Part.isInvalid() || Part.getBegin() < Copied ||
        Range.getEnd() < Part.getEnd())
      return false;
    Text += textOf(P, CharSourceRange::getCharRange(Copied, Part.getBegin()));
    Text += NewText;
    Copied = Part.getEnd();
  }
  Text += textOf(P, CharSourceRange::getCharRange(Copied, Range.getEnd()));

  if (StoresStatus) {
    Builder.surround(Statement, std::move(Before), After, Braced);
    Builder.replace(Range, Text);
    return true;
  }
  // The call moves out of its statement, and leaves its status there.
  std::string Type =
      P.ast().getLangOpts().CPlusPlus
          ? "const auto"
          : Call.Call->getType().getAsString(P.ast().getPrintingPolicy());
  Before.push_back(Type + " " + Status + " = " + Text + ";");
  llvm::append_range(Before, After);
  bool IsWholeStatement =
      Statement.Range.getBegin() == Range.getBegin() &&
      isa<Expr>(Statement.statement()) &&
      cast<Expr>(Statement.statement())->IgnoreImplicit() == Call.Call;
  if (IsWholeStatement && !Braced) {
    Builder.replace(Statement.Range,
                    layOut(Before, Statement.Indent, Statement.Step));
    return true;
  }
  Builder.surround(Statement, std::move(Before), {}, Braced);
  Builder.replace(Range, (IsWholeStatement ? "(void)" : "") + Status);
  return true;
}

} // namespace cudalint
