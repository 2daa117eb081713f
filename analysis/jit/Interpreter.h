// Runs one function on unknown arguments, along all its paths, and records the
// JIT steps that it meets. Each step forks the path into success and failure.
//
//   Control.cpp      blocks, branches, loops, exceptions
//   Objects.cpp      variables, initialisation, where a value was supplied
//   Expressions.cpp  casts and operators
//   Calls.cpp        entering the user's functions
//   Destructors.cpp  the end of objects, at which one may show the log
//   Unseen.cpp       the effect of functions that are not entered
//   Library.cpp      the C and C++ libraries, whose bodies may be absent
//   Containers.cpp   vectors, strings, arrays, spans and maps
//   Steps.cpp        the JIT entry points
//   Logs.cpp         what becomes of the log of a failed step
//   Arrays.cpp       the extent of option arrays and buffers, and their reuse
//   Loans.cpp        whether the memory that a link writes to lasts
//   Texts.cpp        the pieces of concatenated and formatted text
//   Capability.cpp   the device's capability, on its way to NVRTC's flags
//   Terminators.cpp  text that is copied without its NUL
//
// An expression that designates an object, or that has an aggregate type,
// evaluates to a pointer to its place.
#pragma once

#include "analysis/jit/Body.h"
#include "analysis/jit/JitModel.h"
#include "analysis/jit/State.h"
#include "analysis/jit/Survey.h"

namespace cudalint::jit {

class Interpreter {
public:
  /// \p Budget limits the work, in expressions evaluated on any path.
  Interpreter(const Pass &P, const Survey &Overview, BodyCache &Bodies,
              Universe &World, std::deque<Step> &Steps, unsigned Budget)
      : P(P), AST(P.ast()), Overview(Overview), Bodies(Bodies), World(World),
        Steps(Steps), Budget(Budget) {}

  unsigned spent() const { return Spent; }

  void runFrom(const clang::FunctionDecl *Root);

  /// Runs a member function right after each constructor of its class. Others
  /// may run in between, so the steps found are never conclusive.
  void runOnNewObject(const clang::CXXMethodDecl *Method);

  /// Likewise runs \p Root after a function that keeps the device's capability.
  void runAfter(const clang::FunctionDecl *Setup,
                const clang::FunctionDecl *Root);

private:
  using Expr = clang::Expr;
  using Exprs = llvm::ArrayRef<const Expr *>;

  /// No option array is longer, so no longer array is followed by element.
  static constexpr int64_t MaxTrackedLength = 64;

  struct Frame {
    const Context *Where = nullptr;
    const Body *Code = nullptr;
    const Place *This = nullptr;
    /// Where a returned aggregate goes.
    const Place *Returned = nullptr;
    /// How many of the enclosing calls have nothing to do with JIT.
    unsigned HelperDepth = 0;
    /// How many loops of unknown length the callers are in.
    unsigned LoopDepth = 0;
  };

  /// The paths that leave a piece of code.
  struct Outcomes {
    States Normal;
    States Thrown;
  };

  // Control.cpp
  struct Agenda;
  void runPrepared(const Frame &Root, States Prepared);
  unsigned loopDepth(const State &S) const {
    return Current.LoopDepth + S.Running.Guesses.size();
  }
  Outcomes run(const Frame &Callee, State Start);
  static void mergePaths(States &Paths);
  void runBlock(const clang::CFGBlock &Block, States Paths, Agenda &Work);
  void branch(const clang::CFGBlock &Block, State S, Agenda &Work);
  void branchOnCase(const clang::CFGBlock &Block, const State &S, Agenda &Work);
  void follow(const clang::CFGBlock &From, const clang::CFGBlock *To, State S,
              Agenda &Work);
  void execute(const clang::Stmt *Node, State S, Outcomes &Out);
  void executeReturn(const clang::ReturnStmt *Return, State &S);

  // Objects.cpp
  Value valueOf(const Expr *E, State &S);
  /// The value itself, also where the tree has no conversion to it.
  Value read(const Expr *E, State &S);
  const Place *placeOf(const Expr *E, State &S);
  /// The object of `E.member` or `E->member`.
  const Place *objectOf(const Expr *E, State &S);
  void bind(const Expr *E, Value V, State &S);
  /// Binds a value to an expression that may need a place for it.
  void bindResult(const Expr *E, const Value &V, State &S);
  const Place *newTemporary(const Expr *E, const Value &Content, State &S);
  const Place *placeOfDecl(const clang::ValueDecl *Decl, State &S);
  const Place *placeOfGlobal(const clang::VarDecl *Global, State &S);
  const Place *placeOfMember(const Place *Object,
                             const clang::ValueDecl *Member, State &S);
  bool keepsInitialValue(const clang::VarDecl *Global) const;
  void declare(const clang::VarDecl *Variable, State &S);
  void initialize(const Place *To, clang::QualType Type, const Expr *Init,
                  State &S);
  void initializeAlone(const Place *To, const clang::ValueDecl *Decl,
                       const Expr *Init, State &S);
  void initializeMember(const clang::CXXCtorInitializer *Member, State &S);
  void assign(const Place *To, Value V, clang::QualType Type, State &S);
  void pinBesideKey(Exprs Siblings, State &S);
  Value evaluateList(const clang::InitListExpr *List, State &S);
  Value evaluateThis(const State &S);
  Value evaluateLambda(const clang::LambdaExpr *Lambda, State &S);
  Value evaluateNew(const clang::CXXNewExpr *New, State &S);

  // Expressions.cpp
  Value evaluate(const Expr *E, State &S);
  Value evaluateName(const clang::DeclRefExpr *Name, State &S);
  Value evaluateCast(const clang::CastExpr *Cast, State &S);
  Value evaluateUnary(const clang::UnaryOperator *Unary, State &S);
  Value evaluateBinary(const clang::BinaryOperator *Binary, State &S);
  Value evaluateCondition(const Expr *E, State &S);
  Value evaluateHole(const Expr *E, State &S);
  Value compute(clang::BinaryOperatorKind Opcode, Value Left, Value Right);
  /// Likewise, where only the type of the result tells a distance from an
  /// address.
  Value compute(clang::BinaryOperatorKind Opcode, Value Left, Value Right,
                clang::QualType Result);
  Value negate(const Value &V);

  // Calls.cpp
  void call(CallSyntax Call, State S, Outcomes &Out);
  void construct(const clang::CXXConstructExpr *Construct, State S,
                 Outcomes &Out);
  const clang::FunctionDecl *
  definitionToEnter(const clang::FunctionDecl *Function);
  Outcomes enter(const clang::FunctionDecl *Definition, const CallSyntax &Call,
                 const Place *This, State S);
  bool isLibrary(const clang::FunctionDecl *Function) const;

  // Destructors.cpp
  /// Whether the end of such an object runs code beyond the standard library's.
  bool actsWhenDestroyed(clang::QualType Type, unsigned Depth = 0) const;
  void addGuard(const Place *Object, State &S);
  void destroy(const Place *Object, clang::QualType Type, State &S,
               unsigned Depth = 0);
  void destroyPointee(const Value &Pointer, clang::QualType Type, State &S,
                      unsigned Depth = 0);
  void destroyGuards(State &S);

  // Unseen.cpp
  struct Exposure;
  void expose(const Expr *Operand, bool MayWrite, bool IsCalled, Exposure &Call,
              State &S);
  void callUnseen(const CallSyntax &Call, State S, Outcomes &Out);
  /// Lets unseen code read and change what it is given. Returns its result.
  Value exposeArguments(const CallSyntax &Call, State &S);
  /// The text behind a pointer, or else the value.
  const Term *contentOf(const Value &V, const State &S);

  // Library.cpp
  bool callLibrary(const CallSyntax &Call, State &S);
  bool callMemoryFunction(const CallSyntax &Call, State &S);
  bool callCopyFunction(const CallSyntax &Call, State &S);
  bool callOnPointerLike(const CallSyntax &Call, State &S);
  bool constructLibraryObject(const clang::CXXConstructExpr *Construct,
                              State &S);
  const Place *tuplePart(const Place *Tuple, clang::QualType Type,
                         int64_t Index);
  void makeTuple(const Place *To, clang::QualType Type, Exprs Parts, State &S);
  bool assignToTie(const CallSyntax &Call, State &S);
  Value allocate(const Expr *Maker, const Value &Length, const Value &Content,
                 State &S);

  // Containers.cpp
  static bool isContainer(clang::QualType Type);
  /// A std::span of keys or of values. Other spans are not followed.
  static bool isOptionSpan(clang::QualType Type);
  bool makeSpan(const Place *Span, Exprs Arguments, State &S);
  bool accessSpan(const CallSyntax &Call, State &S);
  bool fillContainer(const Place *Container, clang::QualType Type,
                     Exprs Arguments, State &S);
  bool accessContainer(const CallSyntax &Call, const Expr *Object, State &S);
  bool changeContainer(const CallSyntax &Call, State &S);
  const Place *append(const Place *Container, State &S);
  bool appendUnresolved(const CallSyntax &Call, State &S);
  bool appendRange(const Place *Container, Exprs Range, State &S);
  void insertSomewhere(const Place *Container, const Value &Element, State &S);
  bool insertFlags(const CallSyntax &Call, State &S);
  bool collectStrings(const CallSyntax &Call, State &S);
  bool emplace(const Place *Container, clang::QualType Type, Exprs Arguments,
               State &S);
  bool pushBack(const Place *Container, const CallSyntax &Call, State &S);
  /// The elements that are known to end a container of unknown length.
  llvm::SmallVector<Value> tailOf(const Place *Container, const State &S);
  void resize(const Place *Container, const Value &Length, const Value &Filler,
              State &S);
  const Place *findInMap(const Place *Map, const Value &Key, State &S);
  bool insertInMap(const Place *Map, const CallSyntax &Call, State &S);

  // Steps.cpp
  void callEntryPoint(const EntryPoint &Entry, const CallSyntax &Call,
                      Exprs Arguments, State S, Outcomes &Out);
  Step &stepAt(const EntryPoint &Entry, const CallSyntax &Call,
               Exprs Arguments);
  void readOptions(const Step &At, Arrival &Seen, State &S);
  void readAppendedOptions(Arrival &Seen, const State &S);
  void readImage(const Step &At, Arrival &Seen, State &S);
  void performStep(Step &At, State S, Outcomes &Out);
  void forkOnStatus(const Expr *Call, Failure Failed, State S, Outcomes &Out);
  Value output(const Expr *Call, ImageKind Image = ImageKind::Unknown);

  // Logs.cpp
  void noteRead(const Place *Read, State &S);
  void noteReachable(const Value &V, State &S, bool IncludeHandles = true);
  void noteUnseenCall(const clang::FunctionDecl *Function, State &S);
  void noteAttempt(Step &Later, const Arrival &Seen, State &S);
  bool outlivesRoot(const Place *Log, const State &S) const;
  void endPath(State &S, bool ProgramEnds);
  bool isUnseen(const Expr *E) const;
  void concludeSteps();

  // Arrays.cpp
  std::optional<int64_t> bytesBehind(const Value &Pointer,
                                     const State &S) const;
  void measureArrays(const Step &At, Arrival &Seen, const State &S);
  void noteRestoredSlots(const State &S);

  // Loans.cpp
  void lendOptions(Step &Link, const Place *Handle, const Arrival &Seen,
                   State &S);
  clang::SourceLocation endOfLife(const Loan &Lent, const Expr *Now) const;
  void findDeadOptions(Step &At, const Arrival &Seen, const State &S);
  void useLink(const Step &User, const Place *Handle, State &S);
  void noteFreed(const Value &Pointer, const Expr *By, State &S);
  void loseTrackOfLoans(const PlaceSet &Changed, State &S);
  void noteEscapedLinks(const State &S);
  void concludeLoans();

  // Texts.cpp
  using Pieces = llvm::SmallVector<const Term *, 0>;
  const Term *textOf(const Expr *E, State &S);
  Pieces format(Exprs FormatAndArguments, char Opener, State &S);
  /// What a call leaves in its result, or in its first operand. Empty if it is
  /// not known to make a text.
  Pieces composeText(const CallSyntax &Call, State &S);
  /// Whether a call is of std::format, or of its kin in a popular library.
  static bool isFormatter(const clang::FunctionDecl *Function);

  // Capability.cpp
  bool callQuery(const CallSyntax &Call, State &S);
  bool holdsCapability(const Value &V, const State &S, unsigned Depth = 2);
  bool keepsCapability(const State &S);
  void noteOperation(clang::BinaryOperatorKind Opcode, const Value &Left,
                     const Value &Right);
  void loseTrackOf(const Value &Number);
  void noteCapabilityGiven(const CallSyntax &Call, State &S);
  void readArchFlags(Step &At, Arrival &Seen, State &S);
  void noteRecursion(const clang::FunctionDecl *Function, const State &S);
  void concludeCapability();

  // Terminators.cpp
  bool isLengthOfText(const Term *Count, const Expr *Source, State &S);
  bool fillsUnterminated(const Expr *To, const Term *Count, bool IsExact,
                         State &S);
  bool copiesRangeWithoutNul(Exprs Range, State &S);
  bool appendWithoutNul(const CallSyntax &Call, State &S);
  bool leavesUnterminated(const CallSyntax &Call, State &S);
  void readEnding(const Place *Image, Arrival &Seen, const State &S);

  const Pass &P;
  clang::ASTContext &AST;
  const Survey &Overview;
  BodyCache &Bodies;
  Universe &World;
  std::deque<Step> &Steps;
  const unsigned Budget;

  Frame Current;
  unsigned Spent = 0;
  std::map<std::pair<const Expr *, const Context *>, Step *> Met;
  /// The step that made each link state, program and library.
  llvm::DenseMap<const Place *, Step *> Makers;
  llvm::DenseSet<const Body *> Entered;
  /// Pairs of a failed load and a later step that may have a log.
  llvm::DenseSet<std::pair<Step *, const Step *>> Sequels;
  /// The steps that are also reached when nothing has failed.
  llvm::DenseSet<const Step *> ReachedWithoutFailure;
  /// Failed steps after which a path ended with the log unread, and that log.
  llvm::DenseSet<std::pair<Step *, const Place *>> Unread;

  /// What a link leaves behind in the root function, and the links that may be
  /// completed before that function ends.
  std::vector<Loan> Abandoned;
  llvm::DenseSet<const Step *> MayBeCompleted;

  /// The variables and members that have held the capability, and those among
  /// them that held it before the root function ran.
  llvm::DenseSet<const clang::ValueDecl *> Holders, Keepers;
  bool MayLimitCapability = false;
  bool TestsNvrtcVersion = false;
  bool AsksForSupportedArchs = false;
};

} // namespace cudalint::jit
