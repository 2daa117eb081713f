#include "analysis/kernel/run/Number.h"
#include "analysis/kernel/terms/Polynomial.h"
#include "analysis/kernel/terms/Solver.h"

#include <gtest/gtest.h>
#include <random>

using namespace cudalint::kernel;

// The solver judges terms and races are found on lanes, so the two must agree.
TEST(KernelTerms, LanesAgreeWithTerms) {
  std::mt19937 Random(7);
  TermPool Terms;
  Arithmetic Math(Terms, 70);
  Sample Values{.Usual = 37};
  std::vector<Number> Pool{Math.perLane(Terms.builtIn(Op::ThreadIdx, 0),
                                        [](int Lane) { return Lane; }),
                           {Terms.apply(1, Int, OnInput), true, 37}};
  for (int64_t Constant : {-5, 0, 1, 4, 32, INT32_MAX})
    Pool.push_back(Math.constant(Constant, Int));
  auto Any = [&] { return Pool[Random() % Pool.size()]; };
  constexpr std::array Types{Int, Unsigned, Long, IntType{64, false},
                             IntType{8, true}};
  for (int Round = 0; Round < 3000; ++Round) {
    Number Left = Math.convert(Any(), Types[Random() % Types.size()]),
           Right = Any();
    int Choice = int(Op::Add) + Random() % (int(Op::Both) - int(Op::Add) + 1);
    Number Made =
        Op(Choice) == Op::Both
            ? Math.select(Math.negate(Math.convert(Any(), Bool)), Left, Right)
            : Math.binary(Op(Choice), Left, Right);
    for (int Lane : {0, 1, 33, 69}) {
      Values.Thread[0] = Lane;
      ASSERT_EQ(Values.evaluate(Made.Symbol), Made[Lane]) << Round;
    }
    if (Made.Symbol->Depth < 12)
      Pool.push_back(Made);
  }
}

TEST(KernelTerms, SolverTellsNoneFromUnsure) {
  TermPool Terms;
  Solver Z3;
  const Term *A = Terms.apply(1, Long, OnInput),
             *B = Terms.apply(2, Long, OnInput);
  const Term *Sum = Terms.binary(Op::Add, A, B);
  Conditions Both{
      Terms.equal(Sum, Terms.constant(1001)),
      Terms.equal(Terms.binary(Op::Sub, A, B), Terms.constant(333))};
  std::optional<Sample> Found = Z3.satisfy(Both, {});
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->evaluate(A), 667);

  Both.push_back(Terms.less(A, B));
  EXPECT_FALSE(Z3.satisfy(Both, {}));
  EXPECT_FALSE(Z3.IsUnsure);

  // Z3 is told nothing of `^`, so its answer must be checked.
  EXPECT_FALSE(Z3.satisfy(
      {Terms.equal(Terms.binary(Op::Xor, A, A), Terms.constant(1))}, {}));
  EXPECT_TRUE(Z3.IsUnsure);
}

TEST(KernelTerms, KnowsEachWayToRoundUp) {
  TermPool Terms;
  Terms.KeepsArithmetic = true;
  auto Make = std::bind_front(&TermPool::binary, &Terms);
  const Term *Each = Terms.constant(256), *One = Terms.constant(1);
  for (const Term *N : {Terms.apply(1, Long, OnInput), Terms.constant(1000)}) {
    const Term *Floor = Make(Op::Div, N, Each);
    for (const Term *Blocks :
         {Make(Op::Div, Make(Op::Sub, Make(Op::Add, N, Each), One), Each),
          Make(Op::Div, Make(Op::Add, N, Terms.constant(255)), Each),
          Make(Op::Add, One, Make(Op::Div, Make(Op::Sub, N, One), Each))}) {
      ASSERT_TRUE(roundedUp(Blocks, Terms));
      EXPECT_EQ(roundedUp(Blocks, Terms)->Count, N);
    }
    EXPECT_FALSE(roundedUp(Floor, Terms));
  }
}
