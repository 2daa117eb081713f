#include "checks/fix/CallSite.h"

#include "checks/fix/MacroUse.h"
#include "checks/fix/Names.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// Whether a node may change anything. The messages that check macros build do
/// not, and neither does the name of a function that the parser could not
/// choose.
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
           !Type.isVolatileQualified() &&
           (Type->isBuiltinType() ||
            P.ast().hasSameUnqualifiedType(Type, Call->getType())) &&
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

/// Whether a declaration can stand before the statement. No jump may cross it,
/// and C90 wants it at the start of a block.
static bool canDeclareBefore(Pass &P, const StatementSite &Site,
                             const FunctionDecl &Function) {
  const LangOptions &Language = P.ast().getLangOpts();
  if (!Site.isInBlock() || !(Language.CPlusPlus || Language.C99))
    return false;
  // A jump past this one is refused or harmless already.
  if (isa<DeclStmt>(Site.statement()))
    return true;
  const SourceManager &Sources = P.sources();
  auto OffsetOf = [&](SourceLocation Loc) {
    return Sources.getFileOffset(Sources.getFileLoc(Loc));
  };
  // C takes no declaration after a label, which another build may have there.
  const Outline &File =
      buildsOf(P).outline(Sources.getFileID(Site.Range.getBegin()));
  if (llvm::any_of(
          File.predecessors(File.indexAt(OffsetOf(Site.Range.getBegin()))),
          [](const Word *Before) { return Before->Text == ":"; }))
    return false;
  auto IsSwitch = llvm::IsaPred<SwitchStmt>;
  ArrayRef<const Stmt *> Outer = ArrayRef(Site.Ancestors).drop_back();
  return llvm::none_of(Outer.take_back(), IsSwitch) &&
         !(llvm::any_of(Outer, IsSwitch) &&
           llvm::any_of(Site.parent()->children(),
                        llvm::IsaPred<SwitchCase>)) &&
         !FunctionNames::of(P, Function)
              .hasGotoOutside(OffsetOf(Site.Range.getBegin()),
                              OffsetOf(Site.parent()->getEndLoc()));
}

/// Whether each build reads the statement up to the call, and the name of what
/// is called, as this one does. The macros around the call are left to fateOf.
static bool startsAlike(Pass &P, const CallSite &Site) {
  const Builds &Others = buildsOf(P);
  SourceLocation Call = P.sources().getFileLoc(Site.Call.Call->getBeginLoc());
  Words Head = Others.wordsOf(
      CharSourceRange::getCharRange(Site.Statement.Range.getBegin(), Call));
  auto Differs = [&](const Word &Each) {
    return Each.Line || ((&Each)[1].Text != "(" && Others.varies(Each.Text));
  };
  const Expr *Callee = callSyntax(Site.Call.Call)->Callee;
  const ValueDecl *Called = namedDecl(Callee);
  Words Whole = Others.wordsOf(Site.Range);
  return llvm::none_of(Head, Differs) && !Whole.empty() &&
         Whole.front().In == Whole.back().In &&
         !(textOf(P, Callee).empty() ? Others.varies(Whole)
                                     : Others.varies(Callee)) &&
         (!Called || (isa<FunctionDecl>(Called)
                          ? !Others.mayHaveStandIn(*Called, Call)
                          : Others.isBuiltWith(Called->getLocation(), Call)));
}

/// Whether `return (status);` would return a reference to the variable.
static bool returnsAsWritten(const StatementSite &Site,
                             const FunctionDecl &Function) {
  const AutoType *Deduced =
      Function.getDeclaredReturnType()->getContainedAutoType();
  return isa<ReturnStmt>(Site.statement()) && Deduced &&
         Deduced->isDecltypeAuto();
}

CallIndex::CallIndex(Pass &P) {
  for (const JitCall &Call : jitCalls(P)) {
    ByExpression[Call.Call].push_back(&Call);
    if (Call.Link)
      ByLink[Call.Link].push_back(&Call);
    if (Call.Where->Function && (Call.Entry->Does != Role::Create ||
                                 Call.Entry->From == Library::Driver))
      Places[outermost(Call.Where->Function)].push_back(
          P.locate(Call.Call->getBeginLoc()));
  }
  for (std::vector<Location> &InFunction : llvm::make_second_range(Places)) {
    llvm::sort(InFunction);
    InFunction.erase(llvm::unique(InFunction), InFunction.end());
  }
}

std::optional<CallSite> CallSite::find(Pass &P, const JitCall &Call) {
  const FunctionDecl *Function = Call.Where->Function;
  if (!Function || !Call.Call->getType()->isIntegralOrEnumerationType() ||
      P.locate(Call.Loc).Line != P.locate(Call.Call->getExprLoc()).Line)
    return std::nullopt;
  std::optional<StatementSite> Site =
      statementAround(P, Function->getBody(), Call.Call);
  if (!Site || FunctionNames::of(P, *Function).RestrictsCode ||
      returnsAsWritten(*Site, *Function))
    return std::nullopt;
  for (auto [Node, Child] : llvm::zip(Site->Path, llvm::drop_begin(Site->Path)))
    if (!runsFirst(Node, Child, Call, P.ast()))
      return std::nullopt;

  CallSite Found{P, Call, *Site, writtenRange(P, Call.Call->getSourceRange())};
  SourceLocation Begin = Call.Call->getBeginLoc();
  ArgumentFate Fate = MacroUse(P, Begin).fateOf(Begin, Site->Range.getBegin());
  if (Found.Range.isInvalid() || !startsAlike(P, Found) || Fate.Fewest != 1 ||
      Fate.Most != 1 || Fate.MayBeLate || Fate.IsAlwaysQuoted || Fate.IsUnread)
    return std::nullopt;
  Found.Braced = !canDeclareBefore(P, *Site, *Function);
  Found.Status = statusVariable(P, Site->statement(), Call.Call);
  Found.StoresStatus = !Found.Status.empty();
  if ((Found.Braced && isa<DeclStmt>(Site->statement())) ||
      ((Found.Braced || Found.StoresStatus || Found.isWholeStatement()) &&
       !hasFixedEnd(P, *Site)))
    return std::nullopt;

  const std::vector<Location> &Places =
      P.analysis<CallIndex>().Places.at(outermost(Function));
  Found.Ordinal = llvm::lower_bound(Places, P.locate(Begin)) - Places.begin();
  Found.CallsInFunction = Places.size();
  // A macro that quotes its argument should still name the call.
  if (!Found.StoresStatus)
    Found.Status = Found.freshName(
        Fate.IsQuoted ? (Call.Entry->Name + "Status").str() : "jitStatus");
  return Found;
}

bool CallSite::isWholeStatement() const {
  const auto *Whole = dyn_cast<Expr>(Statement.statement());
  return Statement.Range.getBegin() == Range.getBegin() && Whole &&
         Whole->IgnoreImplicit() == Call.Call;
}

bool CallSite::callsLibrary() const {
  const FunctionDecl *Callee = callSyntax(Call.Call)->Function;
  return Callee && !Callee->isInStdNamespace() &&
         llvm::none_of(Callee->redecls(), [&](const FunctionDecl *Each) {
           return Each->isWeak() || P.isUserCode(Each->getLocation());
         });
}

std::string CallSite::freshName(StringRef Stem) const {
  const Builds &Others = buildsOf(P);
  // Another build counts other calls, and a third may have those of both.
  std::string Line;
  if (!Braced &&
      FunctionNames::of(P, function()).isConditional(Range.getBegin()))
    Line = "At" + std::to_string(P.locate(Range.getBegin()).Line);
  for (unsigned Number = Ordinal + 1;; Number += CallsInFunction) {
    std::string Name =
        Stem.str() + (Number > 1 ? std::to_string(Number) : "") + Line;
    if (!Others.isWritten(Name) && !Others.wasMacro(Name))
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
  bool IsWholeStatement = isWholeStatement();
  bool IsRead = !IsWholeStatement || llvm::any_of(After, [&](StringRef Line) {
    return Line.contains(Status);
  });
  bool HasAuto = !mayBeC() && P.ast().getLangOpts().CPlusPlus11;
  std::string Type =
      HasAuto ? "const auto"
              : Call.Call->getType().getAsString(P.ast().getPrintingPolicy());
  std::string Moved = (IsRead ? Type + " " + Status + " = " : "") + Text + ";";
  if (IsWholeStatement) {
    Builder.surround(Statement, std::move(Before), After, Braced);
    Builder.replace(Statement.Range, Moved);
    return true;
  }
  Before.push_back(Moved);
  llvm::append_range(Before, After);
  Builder.surround(Statement, std::move(Before), {}, Braced);
  Builder.replace(Range, Status);
  return true;
}

} // namespace cudalint
