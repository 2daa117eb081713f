// One run of one block of a launch, under one sample.
#pragma once

#include "analysis/kernel/Launch.h"
#include "analysis/kernel/block/BarrierWatch.h"
#include "analysis/kernel/run/Interpreter.h"

namespace cudalint::kernel {

/// The four built-in variables of a launch.
struct BuiltIns {
  BuiltIns(const Launch &Given, TermPool &Terms);
  Sizes Thread, Block, BlockSize, GridSize;
};

Triple valuesOf(const Sizes &All, const Sample &Values);

/// The input that stands for a parameter of which the launch tells nothing.
const Term *inputFor(const clang::ParmVarDecl &Parameter, const Launch &Given,
                     Program &Code);

class BlockRun : Interpreter {
public:
  /// With \p Events, the run explores. It acts as if a barrier stood before
  /// \p Inserted.
  BlockRun(Program &Code, const clang::FunctionDecl &Kernel,
           const Launch &Given, const Sample &Values, Trace *Events = nullptr,
           const clang::Stmt *Inserted = nullptr);

  using Interpreter::steps;
  int threads() const { return Math.Threads; }
  /// The statement before which a barrier would part a race, and which every
  /// thread reaches. Its node is null if there is none.
  Spot placeOfBarrier(const Race &Fault) const;

  const Sample Values;
  const Triple Block;
  RaceFinder Accesses;
  BarrierWatch Barriers;
  std::vector<Overrun> Overruns;
  std::optional<Shortfall> Lacks;
  std::vector<EarlyReturn> EarlyReturns;

  /// What the kernel asserts of its launch, and whether an assertion failed.
  Conditions Asserted;
  bool HasFailed = false;
  /// The barriers and the uses of shared memory that ran, and for the others
  /// the conditions under which they would.
  std::set<Spot> Covered;
  std::vector<std::pair<Spot, const Term *>> Missed;
  /// The conditions under which a barrier that ran is skipped.
  llvm::SetVector<const Term *> Bypasses;
  /// Whether threads may part at a barrier if a size is no round number.
  bool MayBeRagged = false;
  bool HasBarrier = false, WasCut = false, UsedInput = false;
  /// What was not modelled, whether that leaves the whole run in doubt, and
  /// whether a guard may be among it.
  std::vector<std::pair<Spot, std::string>> Gaps;
  bool IsVoid = false, MayLackGuard = false;
  /// The first name of dynamic shared memory, and how much of it was used.
  const clang::VarDecl *Dynamic = nullptr;
  int64_t DynamicBytes = 0;

private:
  // BlockRun.cpp
  Number sampled(const Term *Symbol) override;
  Number unknown(IntType Type, unsigned Depends = OnThread) override;
  int64_t quotaOf(const clang::Stmt *Loop, int Iterations,
                  int64_t Began) override;
  bool follows(const Call &Made) override;
  Value callUnseen(const Call &Made) override;
  void halt() override;
  void touch(const clang::Stmt *Node, const Value &Place, int64_t Size,
             Access Kind, const Term *Stored) override;
  void skip(const clang::Stmt *Node, const Term *Condition) override;
  void lose(const clang::Stmt *Near) override;
  void giveUp(const clang::Stmt *Node, llvm::StringRef Why) override;
  void beforeStatement(const clang::Stmt *Node) override;
  std::optional<Value> builtInVariable(const clang::VarDecl &Variable) override;
  int64_t versionOf(const Object &Memory) override;
  void checkBounds(const clang::Stmt *Node, const Value &Place, int64_t Size,
                   Access Kind);
  void noteGap(const clang::Stmt *Node, llvm::StringRef What);
  /// Returns whether any thread is here.
  bool cover(const clang::Stmt *Node);
  Value triple(const std::array<Number, 3> &Parts, clang::QualType Type);

  // Synchronisation.cpp
  void barrier(const clang::Stmt *Node);
  /// Something may have ordered all that came before.
  void mayOrder();
  void meet(const Number &Channel, bool Arrives, bool Waits);
  void meetAtMemoryBarrier(bool Arrives, bool Waits);
  /// Lanes meet those with the same \p Channel, or else their whole warp.
  void meetInWarp(const Number &Channel = {});
  void warpPrimitive(const clang::Stmt *Node, const Number &Members);
  void copyAsync(const clang::Stmt *Node, const Value &To, int64_t Size,
                 bool IsCooperative = false);
  void commitCopies();
  /// Waits until only the latest \p Groups are in flight, or for all if -1.
  void awaitCopies(int64_t Groups);
  void collective(const clang::Stmt *Node, const Value &Storage);
  void noteEarlyReturns(const clang::Stmt *Barrier);
  Mask exited() const;

  // Intrinsics.cpp, Libraries.cpp and Ptx.cpp
  std::optional<Value> model(const Call &Made) override;
  std::optional<Value> modelWarp(const Call &Made);
  std::optional<Value> modelGroups(const Call &Made);
  std::optional<Value> modelCub(const Call &Made);
  std::optional<Value> modelAsync(const Call &Made);
  void accessMatrix(const Call &Made);
  int64_t groupOf(const Value &Operand);
  void runAsm(const clang::GCCAsmStmt &Asm) override;
  void runInstruction(const clang::GCCAsmStmt &Asm, llvm::StringRef Text,
                      llvm::ArrayRef<Value> Operands);
  std::optional<int64_t> numberOf(const Value &Operand, const clang::Stmt *At);

  const Launch &Given;
  const clang::Stmt *const Inserted;
  std::array<Number, 3> ThreadIdx, BlockIdx, BlockDim, GridDim;
  /// The thread's number in its block, and the block's size.
  Number Rank, Threads;
  bool IsCooperating = false;
  int64_t LastShared = -1, Orderings = 0;

  struct Point {
    Spot At;
    int64_t Time;
    size_t Depth;
  };
  /// Statements that all threads reached together, and those that some did not.
  std::vector<Point> Points;
  llvm::DenseSet<const clang::Stmt *> Parted;
  /// The copies in flight, each with the number of its group.
  std::vector<std::pair<SharedAccess, int64_t>> Copies;
  int64_t Commits = 0;
  /// The last collective, if no barrier has followed it.
  std::optional<SharedAccess> LastCollective;
};

} // namespace cudalint::kernel
