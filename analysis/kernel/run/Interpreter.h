// Runs C++ for all threads of a block in step, on terms and on one sample.
//
// A branch is run both ways, each with its threads, and variables merge their
// values. A loop runs while a thread is in it, up to a quota of steps. Calls
// are followed. What is particular to a kernel, or to the host code that
// launches it, is left to the two classes that derive from this one.
#pragma once

#include "analysis/kernel/run/Program.h"

#include "clang/AST/StmtCXX.h"

namespace cudalint::kernel {

/// A call or a construction, with its operands evaluated.
struct Call {
  const clang::Expr *Node;
  /// Null if the callee is not known.
  const clang::FunctionDecl *Function = nullptr;
  llvm::StringRef Name;
  std::optional<Value> Self;
  llvm::SmallVector<Value, 4> Arguments;
  /// Whether the callee is a library's, and that one's namespace.
  bool InLibrary = false;
  llvm::StringRef Library;
};

class Interpreter {
public:
  Interpreter(Program &Code, int Threads, int64_t MaxSteps);
  Interpreter(const Interpreter &) = delete;
  virtual ~Interpreter() = default;

  int64_t steps() const { return Math.Steps; }

protected:
  /// What the library's function does, if that is known without its body.
  virtual std::optional<Value> model(const Call &Made) = 0;
  /// A call that is not followed.
  virtual Value callUnseen(const Call &Made) = 0;
  virtual bool follows(const Call &Made) = 0;
  /// The lanes of an input.
  virtual Number sampled(const Term *Symbol) = 0;
  /// A value of which nothing is known.
  virtual Number unknown(IntType Type, unsigned Depends = OnThread) = 0;
  /// The steps that \p Loop may have taken before another iteration.
  virtual int64_t quotaOf(const clang::Stmt *Loop, int Iterations,
                          int64_t Began) = 0;
  /// The program ends here, or throws.
  virtual void halt() = 0;

  /// Tells of each use of memory. \p Stored may be null.
  virtual void touch(const clang::Stmt *, const Value &, int64_t /*Size*/,
                     Access, const Term * /*Stored*/) {}
  /// Tells of code that may have run, and was left out.
  virtual void skip(const clang::Stmt *, const Term * /*Condition*/) {}
  /// Tells of a statement that the parser dropped, and that does not jump.
  virtual void lose(const clang::Stmt *Near) = 0;
  /// Tells that the run cannot be trusted from here on.
  virtual void giveUp(const clang::Stmt *, llvm::StringRef Why) = 0;
  virtual void beforeStatement(const clang::Stmt *) {}
  virtual void runAsm(const clang::GCCAsmStmt &) {}
  virtual std::optional<Value> builtInVariable(const clang::VarDecl &) {
    return std::nullopt;
  }
  virtual std::optional<Value> modelNewOrDelete(const clang::Expr *) {
    return std::nullopt;
  }
  /// A number that changes whenever other threads' stores to \p Memory may
  /// have become visible.
  virtual int64_t versionOf(const Object & /*Memory*/) { return 0; }

  // Statements.cpp
  void run(const clang::Stmt *Node);
  bool isRunning() const { return Here && Math.Steps <= MaxSteps; }

  // Expressions.cpp
  Value evaluate(const clang::Expr *E);
  /// Loads a scalar, and lets an array decay.
  Value read(const Value &Operand, const clang::Stmt *At);
  Value read(const clang::Expr *E) { return read(evaluate(E), E); }
  Number truthOf(const Value &Operand);
  Value typed(Number Contents, clang::QualType Type);
  Value unknownOf(clang::QualType Type);

  // Operators.cpp
  Value convert(Value Operand, clang::QualType Type);
  Value operate(clang::BinaryOperatorKind Kind, Value L, Value R,
                const clang::Expr *E);

  // Memory.cpp
  Value newObject(clang::QualType Type, const clang::ValueDecl * = nullptr);
  Value placeOf(Object *Memory, clang::QualType Type);
  Value pointee(Value Pointer);
  Value offsetBy(Value Place, int64_t Bytes, clang::QualType Type);
  Value load(const Value &Place, const clang::Stmt *At);
  /// Stores a scalar, or copies an aggregate.
  void assign(const Value &Place, const Value &From, const clang::Stmt *At);
  void storeCell(Object &Memory, int64_t Offset, Cell New);
  /// Makes the local memory that a call may write through \p Operand unknown.
  void clobber(const Value &Operand);
  void bind(const clang::ValueDecl *Variable, const Value &Initial,
            const clang::Stmt *At);

  // Calls.cpp
  Value dispatch(Call &Made);
  Value enter(const Call &Made);
  /// Some function of a call's operands.
  Value resultOf(const Call &Made, unsigned Depends);
  void clobberOperands(const Call &Made);

  Spot spot(const clang::Stmt *Node) const { return {Node, Chain}; }
  Event *record(enum Event::Kind What, const clang::Stmt *Node);

  Program &Code;
  TermPool &Terms;
  Arithmetic Math;
  Paths Ways;
  const int64_t MaxSteps;
  /// Null after a jump.
  const Path *Here;
  const CallChain *Chain = nullptr;
  /// Whether branches that no thread takes are run too, for their terms.
  bool Explores = true;
  /// Null unless events are wanted.
  Trace *Traced = nullptr;

  struct Jump {
    enum { Continue, Break, Return } Kind;
    const Path *From;
    Spot At;
  };
  /// Those whose targets have not been reached, and the outermost returns.
  std::vector<Jump> Jumps;
  /// The `if`s and loops around the code that runs.
  struct Fork {
    const Path *From;
    int64_t Time;
    bool IsLoop;
  };
  std::vector<Fork> Forks;
  /// Whether the code that runs is a loop's condition.
  bool InLoopTest = false;
  llvm::DenseMap<const clang::Decl *, Value> Places;

private:
  void declare(const clang::VarDecl &Variable, const clang::Stmt *At);
  void runBlock(const clang::CompoundStmt &Block);
  void passLostCode(clang::SourceLocation After, clang::SourceLocation Before,
                    const clang::Stmt *Near);
  void runIf(const clang::IfStmt &If);
  void runBranch(const Path *Taken, const clang::Stmt *Body, const Term *Test);
  void runSwitch(const clang::SwitchStmt &Switch);
  void runLoop(const clang::Stmt *Whole, const clang::Expr *Test,
               const clang::Stmt *Body, const clang::Expr *Step,
               const clang::Stmt *Prologue = nullptr);
  /// Goes on from \p From, with the threads whose jumps since \p FirstJump are
  /// of kinds below \p Kind.
  void resume(const Path *From, size_t FirstJump, int Kind);
  bool isWorthRunning(const Path *Taken) const;

  Value evaluateCast(const clang::CastExpr &Cast);
  Value evaluateUnary(clang::UnaryOperatorKind Kind, const clang::Expr *Operand,
                      const clang::Expr *E);
  Value evaluateBinary(clang::BinaryOperatorKind Kind, const clang::Expr *Left,
                       const clang::Expr *Right, const clang::Expr *E);
  Value evaluateChoice(const clang::AbstractConditionalOperator &Choice);
  Value evaluateName(const clang::ValueDecl *Named, const clang::Expr *E);
  Value evaluateMember(const Value &Owner, const clang::ValueDecl *Member,
                       const clang::Expr *E);
  Value evaluateList(const clang::Expr *E, llvm::ArrayRef<clang::Expr *> Parts);
  Value operateOnPointer(clang::BinaryOperatorKind Kind, Value L, Value R,
                         const clang::Expr *E);
  Value evaluateCall(const clang::CallExpr &Node);
  Value construct(const clang::CXXConstructExpr &Node);
  std::optional<Value> modelArithmetic(const Call &Made);
  const Term *summaryOf(const Value &Operand, const clang::Stmt *At);

  Value merge(const Number &Test, const Value &Then, const Value &Else);
  void recordDefinition(const Value &Given, const clang::Stmt *At);
  void initialise(const Value &Place, const clang::Expr *Initial);
  /// Forgets what a loop has stored since \p FirstStore. With \p KeepsLanes it
  /// ran to its end, and only the terms do not hold for other samples.
  void forgetStores(size_t FirstStore, int64_t Began, unsigned Depends,
                    bool KeepsLanes);
  void noteVariablesChangedBy(const clang::Stmt *Loop);

  std::deque<Object> Locals;
  /// The cells that were written, in order.
  std::vector<std::pair<Object *, int64_t>> Stores;
  /// Where the running function puts its result.
  Value Result;
  Loop *InLoop = nullptr;
  /// How many loops around the code are past their first iteration.
  int Repeating = 0;
  int Nesting = 0;
  bool MayHaveLostCode = false;
};

/// Where a direct base class lies in \p Derived.
int64_t offsetOf(const clang::CXXRecordDecl *Derived, clang::QualType Base);

/// Whether it is a division in floating point of two exact integers.
inline bool isRatio(const Term *Real) {
  return Real->Kind == Op::Input && Real->Value == clang::BO_Div && Real->B &&
         !((Real->A->Depends | Real->B->Depends) & OnData);
}

inline bool isAggregate(clang::QualType Type) {
  return !Type.isNull() && (Type->isArrayType() || Type->isRecordType() ||
                            Type->isVectorType() || Type->isAnyComplexType());
}

inline bool isPointer(const Value &Operand) {
  return !Operand.IsPlace && !Operand.Type.isNull() &&
         Operand.Type->isPointerType();
}

} // namespace cudalint::kernel
