#include "analysis/host/Capability.h"

#include "analysis/NameGuesses.h"
#include "analysis/device/ExecutionSpace.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

/// No toolkit that is still in use builds for an older generation.
constexpr int OldestMajor = 5;
/// On the largest scale in use, that of __CUDA_ARCH__.
constexpr int LargestCapability = 2000;

/// The driver and the runtime number the major capability alike.
constexpr int64_t MajorAttribute = 75;

static bool isMajorAttribute(StringRef Name) {
  return Name == "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR" ||
         Name == "cudaDevAttrComputeCapabilityMajor";
}

/// The folded name of the function about devices that \p Name wraps, or "".
static std::string queryNamed(StringRef Name) {
  return Name.contains_insensitive("device") ? guess::wrappedName(Name) : "";
}

DeviceQuery deviceQueryIn(
    const CallSyntax &Call, const ASTContext &AST,
    llvm::function_ref<std::optional<int64_t>(const Expr *)> NumberIn) {
  std::string Name = queryNamed(spelledName(Call.Callee, AST));
  Exprs Arguments = Call.Arguments;
  if (Arguments.size() != 3)
    return {Arguments.size() == 2 && Name.ends_with("cudagetdeviceproperties")};
  if (Name.ends_with("cudevicecomputecapability"))
    return {2, true};
  if (Name == "devicegetattribute" || Name.ends_with("cudevicegetattribute") ||
      Name.ends_with("cudadevicegetattribute"))
    return {1, NumberIn(Arguments[1]) == MajorAttribute ||
                   isMajorAttribute(spelledName(Arguments[1], AST))};
  return {};
}

bool isDeviceProperties(QualType Type) {
  return !Type.isNull() &&
         nameOf(Type.getNonReferenceType()->getAsRecordDecl()) ==
             "cudaDeviceProp";
}

bool isMajorOfDevice(const ValueDecl *Member) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  return nameOf(Field) == "major" &&
         nameOf(Field->getParent()) == "cudaDeviceProp";
}

/// Whether code that names this gets the capability from the toolkit.
static bool isSource(const ValueDecl *Named) {
  return isMajorOfDevice(Named) || isMajorAttribute(nameOf(Named)) ||
         queryNamed(nameOf(Named)).ends_with("cudevicecomputecapability");
}

StoredCapability::StoredCapability(Pass &P)
    : References(P.analysis<CrossReferences>()) {
  for (const FunctionDecl *Function : P.userFunctions())
    forEachNode(Function, [&](const Stmt *Node) {
      if (isSource(referencedDecl(Node)))
        Querying.insert(Function->getCanonicalDecl());
      const auto *Binary = dyn_cast<BinaryOperator>(Node);
      bool Compares = Binary && Binary->isComparisonOp();
      forEachNode(Compares ? Node : modifiedBy(Node), [&](const Stmt *Inner) {
        const ValueDecl *Named = referencedDecl(Inner);
        const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
        if (Variable ? Variable->hasGlobalStorage()
                     : isa_and_nonnull<FieldDecl>(Named))
          Limiters[Named->getCanonicalDecl()].insert(
              Function->getCanonicalDecl());
      });
    });
  References.addCallers(Querying);
}

bool StoredCapability::mayPass(const FunctionDecl *Writer,
                               const FunctionDecl *Reader) const {
  bool SharesObject = isa<CXXMethodDecl>(Writer) &&
                      !isa<CXXConstructorDecl>(Writer) &&
                      Writer->getParent() == Reader->getParent();
  return Querying.contains(Writer->getCanonicalDecl()) &&
         (SharesObject || References.writesGlobals(Writer));
}

static const ValueDecl *holderIn(const Expr *E) {
  const auto *Unary = dyn_cast<UnaryOperator>(E->IgnoreParenCasts());
  return Unary ? holderIn(Unary->getSubExpr())
               : referencedDecl(E->IgnoreParenCasts());
}

static const Expr *conditionOf(const Stmt *Node) {
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(Node))
    return Switch->getCond();
  // A choice between two numbers tunes a launch, and stops none.
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Node);
      Choice && !(isa<IntegerLiteral>(Choice->getLHS()->IgnoreParenCasts()) &&
                  isa<IntegerLiteral>(Choice->getRHS()->IgnoreParenCasts())))
    return Choice->getCond();
  return nullptr;
}

namespace {

class CapabilityTests {
public:
  explicit CapabilityTests(const Pass &P) : P(P) {
    // Each round follows a value one more call inwards.
    for (size_t Known = -1; Known != Holders.size() + FirstTest.size();) {
      Known = Holders.size() + FirstTest.size();
      Calls.clear();
      for (const FunctionDecl *Function : P.userFunctions()) {
        if (isDeviceOnly(executionSpace(*Function)))
          continue;
        if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
          for (const CXXCtorInitializer *Init : Constructor->inits())
            flow(Init->getInit(), Init->getMember());
        scan(*Function, Function->getBody());
      }
    }
  }

  void findWaysTo(const FunctionDecl &Function, SourceLocation Loc,
                  llvm::DenseSet<const Decl *> &Asked,
                  UntestedWays &Found) const {
    Loc = P.sources().getExpansionLoc(Loc);
    SourceLocation First = FirstTest.lookup(Function.getCanonicalDecl());
    if ((First.isValid() && First <= Loc) ||
        (P.hasErrorsIn(Function.getSourceRange()) &&
         textMentionsCapability(Function.getBeginLoc(), Loc)) ||
        !Asked.insert(Function.getCanonicalDecl()).second)
      return;
    if (const auto *Outer = dyn_cast_or_null<FunctionDecl>(
            Function.getParentFunctionOrMethod()))
      return findWaysTo(*Outer, Loc, Asked, Found);
    if (auto Callers = Calls.find(Function.getCanonicalDecl());
        Callers != Calls.end()) {
      for (auto [From, Site] : Callers->second)
        findWaysTo(*From, Site, Asked, Found);
      return;
    }
    // Its callers may be in the code that the parser lost.
    SourceLocation End =
        P.sources().getLocForEndOfFile(P.sources().getFileID(Loc));
    if (P.hasErrorsIn({Loc, End}) && textMentionsCapability(Loc, End))
      return;
    // Constructors, operators and virtual functions are called by other names.
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (Function.isExternallyVisible() && !Function.isMain() &&
        Function.getIdentifier() && !(Method && Method->isVirtual()))
      Found.Entries.insert(Function.getQualifiedNameAsString());
    else
      Found.IsCertain = true;
  }

  std::map<std::string, UntestedWays>
  waysToCallsOf(const std::set<std::string> &Names) const {
    std::map<std::string, UntestedWays> Found;
    for (const auto &[Callee, Sites] : Calls)
      if (std::string Name =
              cast<NamedDecl>(Callee)->getQualifiedNameAsString();
          Names.contains(Name))
        for (llvm::DenseSet<const Decl *> Asked; auto [From, Site] : Sites)
          findWaysTo(*From, Site, Asked, Found[Name]);
    return Found;
  }

private:
  bool readsCapability(const Stmt *Code) const {
    llvm::SmallPtrSet<const Stmt *, 2> Unlikely;
    return anyNode(Code, [&](const Stmt *Node) {
      Unlikely.insert(comparedWithNoCapability(Node));
      const ValueDecl *Named = referencedDecl(Node);
      return Named ? Holders.contains(Named->getCanonicalDecl()) ||
                         isSource(Named) ||
                         (guess::namesCapability(nameOf(Named)) &&
                          !hasSeenOrigin(Named) && !Unlikely.contains(Node))
                   : treatsAsCapability(Node);
    });
  }

  /// The `sm` of `sm > 48 * 1024` or `sm == 0`.
  const Expr *comparedWithNoCapability(const Stmt *Node) const {
    const auto *Test = dyn_cast<BinaryOperator>(Node);
    auto Limit = Test && Test->isComparisonOp()
                     ? constantOf(Test->getRHS(), P.ast())
                     : std::nullopt;
    const Expr *Value = Limit ? Test->getLHS()->IgnoreParenCasts() : nullptr;
    // A flag such as `is_sm80` may well be compared with 0.
    return Value && nameOf(referencedDecl(Value)).size() == 2 &&
                   (*Limit < OldestMajor || *Limit > LargestCapability)
               ? Value
               : nullptr;
  }

  /// Whether it is a local that the function computes itself, so that its name
  /// adds nothing. A constant may be a threshold, or wait for a query's answer.
  bool hasSeenOrigin(const ValueDecl *Named) const {
    const auto *Local = dyn_cast<VarDecl>(Named);
    const Expr *Init =
        Local && Local->isLocalVarDecl() ? Local->getInit() : nullptr;
    return Init && !Init->isValueDependent() && !Init->isEvaluatable(P.ast()) &&
           !anyNode(Init, [&](const Stmt *Node) {
             const ValueDecl *Part = referencedDecl(Node);
             return Part && !isa<VarDecl>(Part) &&
                    !(isa<FieldDecl>(Part) &&
                      nameOf(cast<FieldDecl>(Part)->getParent()) ==
                          "cudaDeviceProp");
           });
  }

  bool isVersionPart(const Expr *Value) const {
    const ValueDecl *Named = referencedDecl(Value->IgnoreParenCasts());
    return Named && guess::namesVersionPart(nameOf(Named)) &&
           !Named->getType()->isBooleanType() && !hasSeenOrigin(Named);
  }

  /// `major >= 8`, `major * 10` or `supports(major, minor)`.
  bool treatsAsCapability(const Stmt *Node) const {
    auto IsPart = std::bind_front(&CapabilityTests::isVersionPart, this);
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      return llvm::count_if(Call->arguments(), IsPart) == 2;
    const auto *Binary = dyn_cast<BinaryOperator>(Node);
    auto IsGeneration = [&](const Expr *Value) {
      Expr::EvalResult Number;
      return !Value->isValueDependent() &&
             Value->EvaluateAsInt(Number, P.ast()) &&
             Number.Val.getInt() >= OldestMajor;
    };
    return Binary &&
           (Binary->isComparisonOp() || Binary->getOpcode() == BO_Mul) &&
           ((IsPart(Binary->getLHS()) && IsGeneration(Binary->getRHS())) ||
            (IsPart(Binary->getRHS()) && IsGeneration(Binary->getLHS())));
  }

  void flow(const Stmt *From, const Decl *To) {
    if (To && readsCapability(From))
      Holders.insert(To->getCanonicalDecl());
  }

  /// Into the outputs of a query, and into the parameters of a user's function.
  void flowThrough(const CallExpr &Call) {
    for (const Expr *Argument : Call.arguments())
      if (isa<UnaryOperator>(Argument->IgnoreParenCasts()))
        flow(&Call, holderIn(Argument));
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee || !Callee->hasBody(Callee) ||
        !P.isUserCode(Callee->getLocation()))
      return;
    // An operator's object is no parameter, so they pair up from the end.
    for (auto [Parameter, Argument] :
         llvm::zip(llvm::reverse(Callee->parameters()),
                   llvm::reverse(ArrayRef(Call.getArgs(), Call.getNumArgs()))))
      flow(Argument, Parameter);
  }

  void scan(const FunctionDecl &Function, const Stmt *Node) {
    if (!Node || isa<LambdaExpr>(Node))
      return;
    if (const Expr *Condition = conditionOf(Node);
        readsCapability(Condition) ||
        (isa<SwitchStmt>(Node) && isVersionPart(Condition)))
      noteTest(Function, Condition->getBeginLoc());
    const ValueDecl *Named = referencedDecl(Node);
    if (const auto *Global = dyn_cast_or_null<VarDecl>(Named);
        Global && Global->isFileVarDecl())
      flow(Global->getAnyInitializer(), Global);
    if (const auto *Member = dyn_cast_or_null<FieldDecl>(Named))
      flow(Member->getInClassInitializer(), Member);
    for (const VarDecl *Variable : variablesIn(Node))
      flow(Variable->getInit(), Variable);
    if (const auto *Assign = dyn_cast<BinaryOperator>(Node);
        Assign && Assign->isAssignmentOp())
      flow(Assign->getRHS(), holderIn(Assign->getLHS()));
    if (isa<ReturnStmt>(Node))
      flow(Node, &Function);
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      flowThrough(*Call);

    if (const auto *Callee = dyn_cast_or_null<FunctionDecl>(Named)) {
      Calls[Callee->getCanonicalDecl()].push_back(
          {&Function, Node->getBeginLoc()});
      bool MayTestUnseen =
          !Callee->hasBody() && P.isUserCode(Callee->getLocation()) &&
          Callee->getReturnType()->isVoidType() && readsCapability(Node);
      if (MayTestUnseen || FirstTest.contains(Callee->getCanonicalDecl()))
        noteTest(Function, Node->getBeginLoc());
    }
    for (const Stmt *Child : Node->children())
      scan(Function, Child);
  }

  void noteTest(const FunctionDecl &Function, SourceLocation Loc) {
    SourceLocation &First = FirstTest[Function.getCanonicalDecl()];
    Loc = P.sources().getExpansionLoc(Loc);
    if (First.isInvalid() || Loc < First)
      First = Loc;
  }

  /// For code that a missing header took out of the tree.
  bool textMentionsCapability(SourceLocation From,
                              SourceLocation Before) const {
    const SourceManager &Sources = P.sources();
    StringRef Text = Lexer::getSourceText(
        CharSourceRange::getCharRange(Sources.getExpansionLoc(From), Before),
        Sources, P.ast().getLangOpts());
    auto InWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    while (!(Text = Text.drop_until(InWord)).empty()) {
      if (StringRef Word = Text.take_while(InWord);
          guess::namesCapability(Word) || guess::namesVersionPart(Word))
        return true;
      Text = Text.drop_while(InWord);
    }
    return false;
  }

  const Pass &P;
  /// The variables and members that hold the capability, and the functions that
  /// return it, or something computed from it.
  llvm::DenseSet<const Decl *> Holders;
  llvm::DenseMap<const Decl *, SourceLocation> FirstTest;
  using Caller = std::pair<const FunctionDecl *, SourceLocation>;
  llvm::DenseMap<const Decl *, std::vector<Caller>> Calls;
};

} // namespace

UntestedWays untestedWaysTo(Pass &P, const FunctionDecl &Function,
                            SourceLocation Loc) {
  llvm::DenseSet<const Decl *> Asked;
  UntestedWays Found;
  P.analysis<CapabilityTests>().findWaysTo(Function, Loc, Asked, Found);
  return Found;
}

std::map<std::string, UntestedWays>
untestedCallsOf(Pass &P, const std::set<std::string> &Names) {
  return P.analysis<CapabilityTests>().waysToCallsOf(Names);
}

} // namespace cudalint
