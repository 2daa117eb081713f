#include "analysis/Syntax.h"

#include "analysis/NameGuesses.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

llvm::SmallVector<const Expr *, 8> CallSyntax::operands() const {
  llvm::SmallVector<const Expr *, 8> All(Object ? 1 : 0, Object);
  All.append(Arguments);
  return All;
}

CallSyntax operandsOf(const Expr *E) {
  CallSyntax Syntax{E};
  for (const Stmt *Child : E->children())
    if (const auto *List = dyn_cast_or_null<ParenListExpr>(Child))
      llvm::append_range(Syntax.Arguments, operandsOf(List).Arguments);
    else if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      Syntax.Arguments.push_back(Operand);
  return Syntax;
}

std::optional<CallSyntax> callSyntax(const Stmt *Node) {
  if (const auto *Broken = dyn_cast<RecoveryExpr>(Node)) {
    CallSyntax Syntax = operandsOf(Broken);
    // The parser drops the arguments from the first undeclared name on.
    bool LostArguments =
        Syntax.Arguments.size() == 1 &&
        (Syntax.Arguments[0]->getType()->isNonOverloadPlaceholderType() ||
         Syntax.Arguments[0]->getType()->isFunctionType());
    if (Syntax.Arguments.size() < 2 && !LostArguments)
      return std::nullopt;
    Syntax.Callee = Syntax.Arguments.front();
    Syntax.Arguments.erase(Syntax.Arguments.begin());
    return Syntax;
  }
  const auto *Call = dyn_cast<CallExpr>(Node);
  if (!Call)
    return std::nullopt;
  CallSyntax Syntax{Call, Call->getCallee(), nullptr, Call->getDirectCallee()};
  llvm::append_range(Syntax.Arguments, Call->arguments());
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call)) {
    Syntax.Object = Member->getImplicitObjectArgument();
  } else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
             Operator && isa_and_nonnull<CXXMethodDecl>(Syntax.Function)) {
    Syntax.Object = Syntax.Arguments.front();
    Syntax.Arguments.erase(Syntax.Arguments.begin());
    if (Operator->getOperator() == OO_Call)
      Syntax.Callee = Syntax.Object;
  }
  return Syntax;
}

StringRef nameOf(const NamedDecl *Decl) {
  return Decl && Decl->getIdentifier() ? Decl->getName() : "";
}

StringRef calledName(const Expr *E) {
  const auto *Call = dyn_cast_or_null<CallExpr>(E);
  return Call ? nameOf(Call->getDirectCallee()) : "";
}

const Expr *withoutWrapping(const Expr *E) {
  for (;;) {
    E = E->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Broken = dyn_cast<RecoveryExpr>(E);
    if (Unary &&
        (Unary->getOpcode() == UO_Deref || Unary->getOpcode() == UO_AddrOf))
      E = Unary->getSubExpr();
    else if (Broken && Broken->subExpressions().size() == 1 &&
             Broken->getEndLoc() == Broken->subExpressions()[0]->getEndLoc())
      E = Broken->subExpressions()[0];
    else
      return E;
  }
}

const ValueDecl *referencedDecl(const Stmt *Node) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Node))
    return Reference->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(Node);
  return Member ? Member->getMemberDecl() : nullptr;
}

const Expr *modifiedBy(const Stmt *Node) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf
               ? Unary->getSubExpr()
               : nullptr;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node))
    return Operator->isAssignmentOp() ? Operator->getArg(0) : nullptr;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Node))
    if (const CXXMethodDecl *Method = Call->getMethodDecl())
      if (!Method->isConst() && nameOf(Method) != "data")
        return Call->getImplicitObjectArgument();
  return nullptr;
}

llvm::SmallVector<const VarDecl *, 2> variablesIn(const Stmt *Node) {
  llvm::SmallVector<const VarDecl *, 2> Variables;
  if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        Variables.push_back(Variable);
  return Variables;
}

const clang::StringLiteral *literalIn(const Expr *E) {
  return dyn_cast<clang::StringLiteral>(E->IgnoreUnlessSpelledInSource());
}

static StringRef nameOf(DeclarationName Name) {
  const IdentifierInfo *Identifier = Name.getAsIdentifierInfo();
  return Identifier ? Identifier->getName() : "";
}

StringRef spelledName(const Expr *E, const ASTContext &AST) {
  if (const ValueDecl *Decl = namedDecl(E))
    return nameOf(Decl);
  E = withoutWrapping(E);
  if (const auto *Overloads = dyn_cast<OverloadExpr>(E))
    return nameOf(Overloads->getName());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E))
    return nameOf(Member->getMember());
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(E))
    return nameOf(Scoped->getDeclName());
  if (!isa<RecoveryExpr>(E) || E->getEndLoc().isInvalid())
    return "";
  const SourceManager &Sources = AST.getSourceManager();
  Token Last;
  if (Lexer::getRawToken(Sources.getSpellingLoc(E->getEndLoc()), Last, Sources,
                         AST.getLangOpts()) ||
      Last.isNot(tok::raw_identifier))
    return "";
  return Last.getRawIdentifier();
}

bool anyNode(const Stmt *Root, llvm::function_ref<bool(const Stmt *)> Matches) {
  llvm::SmallVector<const Stmt *, 32> Pending{Root};
  while (!Pending.empty())
    if (const Stmt *Node = Pending.pop_back_val()) {
      if (Matches(Node))
        return true;
      llvm::append_range(Pending, Node->children());
    }
  return false;
}

void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt *)> Visit) {
  anyNode(Root, [&](const Stmt *Node) {
    Visit(Node);
    return false;
  });
}

void forEachNode(const FunctionDecl *Function,
                 llvm::function_ref<void(const Stmt *)> Visit) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Member : Constructor->inits())
      forEachNode(Member->getInit(), Visit);
  forEachNode(Function->getBody(), Visit);
}

std::optional<int64_t> constantOf(const Expr *E, const ASTContext &AST) {
  if (E->isValueDependent() || E->containsErrors() || E->getType().isNull() ||
      !E->getType()->isScalarType())
    return std::nullopt;
  Expr::EvalResult Result;
  if (!E->EvaluateAsRValue(Result, AST) || Result.HasSideEffects)
    return std::nullopt;
  if (Result.Val.isInt() && Result.Val.getInt().getBitWidth() <= 64)
    return Result.Val.getInt().extend(65).trunc(64).getSExtValue();
  if (Result.Val.isLValue() && Result.Val.isNullPointer())
    return 0;
  return std::nullopt;
}

std::optional<int64_t> fold(BinaryOperatorKind Opcode, int64_t L, int64_t R) {
  uint64_t UL = L, UR = R;
  // clang-format off
  switch (Opcode) {
  case BO_Add:  return UL + UR;
  case BO_Sub:  return UL - UR;
  case BO_Mul:  return UL * UR;
  case BO_Div:  return R > 0 ? std::optional(L / R) : std::nullopt;
  case BO_Rem:  return R > 0 ? std::optional(L % R) : std::nullopt;
  case BO_Shl:  return UR < 64 ? std::optional<int64_t>(UL << UR) : std::nullopt;
  case BO_Shr:  return UR < 64 ? std::optional(L >> R) : std::nullopt;
  case BO_LT:   return L < R;
  case BO_LE:   return L <= R;
  case BO_GT:   return L > R;
  case BO_GE:   return L >= R;
  case BO_EQ:   return L == R;
  case BO_NE:   return L != R;
  case BO_And:  return L & R;
  case BO_Xor:  return L ^ R;
  case BO_Or:   return L | R;
  case BO_LAnd: return L && R;
  case BO_LOr:  return L || R;
  default:      return std::nullopt;
  }
  // clang-format on
}

QualType objectType(const Expr *E) {
  QualType Type = E->getType();
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

std::string leadingBytes(const VarDecl *Array) {
  constexpr size_t EnoughToTell = 512;
  const auto *List = dyn_cast_or_null<InitListExpr>(Array->getAnyInitializer());
  if (!List)
    return "";
  std::string Bytes;
  // In a text, comments of any length may come before the first directive.
  bool InPreface = true;
  size_t End = EnoughToTell;
  for (const Expr *Byte : List->inits()) {
    if (Bytes.size() >= End)
      break;
    Bytes += static_cast<char>(
        Byte ? constantOf(Byte, Array->getASTContext()).value_or(0) : 0);
    InPreface &=
        Bytes.back() != '\0' && !StringRef(Bytes).ends_with(".version");
    End += InPreface;
  }
  return Bytes;
}

StringRef outermostNamespace(const Decl *Member) {
  const NamespaceDecl *Outermost = nullptr;
  for (auto *Scope = Member->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return nameOf(Outermost);
}

const CXXRecordDecl *classOf(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

StringRef standardClassName(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && isOneOf(outermostNamespace(Class), {"std", "__gnu_cxx"})
             ? nameOf(Class)
             : "";
}

static ArrayRef<TemplateArgument> templateArgumentsOf(const Decl *Instance) {
  if (const auto *Class =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Instance))
    return Class->getTemplateArgs().asArray();
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Instance))
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      return Arguments->asArray();
  return {};
}

llvm::SmallVector<QualType> typeArgumentsOf(QualType Type) {
  llvm::SmallVector<QualType> Types;
  for (const TemplateArgument &Argument :
       templateArgumentsOf(Type->getAsCXXRecordDecl()))
    for (const TemplateArgument &Each :
         Argument.getKind() == TemplateArgument::Pack
             ? Argument.getPackAsArray()
             : ArrayRef(Argument))
      if (Each.getKind() == TemplateArgument::Type)
        Types.push_back(Each.getAsType());
  return Types;
}

QualType firstTypeArgument(const Decl *Instance) {
  ArrayRef<TemplateArgument> All = templateArgumentsOf(Instance);
  return !All.empty() && All[0].getKind() == TemplateArgument::Type
             ? All[0].getAsType()
             : QualType();
}

bool isString(QualType Type) {
  return standardClassName(Type) == "basic_string";
}

bool isMap(QualType Type) {
  return isOneOf(standardClassName(Type), {"map", "unordered_map"});
}

bool isContainer(QualType Type) {
  StringRef Name = standardClassName(Type);
  if (Name.empty())
    return guess::isVectorClass(nameOf(Type->getAsCXXRecordDecl()));
  return isOneOf(Name, {"vector", "array", "list", "initializer_list"}) ||
         isString(Type) || isMap(Type);
}

bool isFormatter(const FunctionDecl *Function) {
  StringRef Name = nameOf(Function);
  if (!isOneOf(Name, {"format", "sprintf", "StrFormat", "StrCat", "str"}) ||
      isa<CXXMethodDecl>(Function))
    return false;
  for (const DeclContext *Scope = Function->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      if (isOneOf(nameOf(Space), {"std", "fmt", "absl", "c10"}))
        return true;
  return false;
}

bool isPointerLike(QualType Type) {
  StringRef Name = standardClassName(Type);
  return !Name.empty() &&
         isOneOf(Name, {"__normal_iterator", "__wrap_iter", "_Rb_tree_iterator",
                        "_Rb_tree_const_iterator", "_Node_iterator",
                        "_Node_const_iterator", "_Node_iterator_base",
                        "_List_iterator", "_List_const_iterator", "unique_ptr",
                        "shared_ptr", "__shared_ptr", "__shared_ptr_access"});
}

bool isAggregate(QualType Type) {
  return Type->isArrayType() || (Type->isRecordType() && !isPointerLike(Type));
}

std::optional<int64_t> fixedLength(QualType Type) {
  if (Type.isNull())
    return std::nullopt;
  if (const auto *Array =
          dyn_cast_or_null<ConstantArrayType>(Type->getAsArrayTypeUnsafe()))
    return Array->getZExtSize();
  if (standardClassName(Type) != "array")
    return std::nullopt;
  auto Arguments = templateArgumentsOf(Type->getAsCXXRecordDecl());
  if (Arguments.size() != 2 ||
      Arguments[1].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Arguments[1].getAsIntegral().getZExtValue();
}

} // namespace cudalint
