#include "analysis/symbolic/library/Library.h"
#include "test/unit/Snippet.h"

#include <gtest/gtest.h>

using namespace cudalint;
using namespace cudalint::symbolic;

namespace {

using Texts = std::multiset<std::string>;

const Marks Secret = newMark();

/// Records what see() and seeText() are given on each path, follows what
/// secret() returns, and counts the open() calls that a path has not closed.
struct Probe : Tracker {
  struct Files {
    int Open = 0;
  };

  void mark(Term &New) const override {
    if (New.anyOperandHas(Secret))
      New.Marked |= Secret;
  }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override {
    llvm::StringRef Name = nameOf(Call.Function);
    Value Result = S.unknown();
    if (Name == "see") {
      Value V = read(Call.Arguments[0], S);
      if (V.Sym && V.Sym->Cause)
        S.Run->dependOn(V.Sym->Cause);
      Seen.insert(V.asNumber()    ? std::to_string(V.Int)
                  : V.has(Secret) ? "secret"
                                  : "?");
    } else if (Name == "seeText") {
      for (const Spelling &Way : spell(textOf(Call.Arguments[0], S), S))
        Seen.insert(Way.Text);
    } else if (Name == "secret") {
      Result = S.symbol({.Marked = Secret});
    } else if (Name == "open" || Name == "close") {
      S.edit<Files>().Open += Name == "open" ? 1 : -1;
    } else {
      return false;
    }
    bind(Call.Whole, Result, S);
    return true;
  }

  size_t signature(const State &S) const override {
    return Separates ? S.get<Files>().Open : 0;
  }
  void join(State &S, const State &Other) override {
    S.edit<Files>().Open =
        std::max(S.get<Files>().Open, Other.get<Files>().Open);
  }
  bool isFailing(const State &S) const override {
    return S.get<Files>().Open > 0;
  }
  void onPathEnd(const State &S, PathEnd End) override {
    static constexpr const char *Names[] = {"returns ", "throws ", "exits "};
    Ends.insert(Names[static_cast<int>(End)] +
                std::to_string(S.get<Files>().Open));
  }

  bool Separates = true;
  Texts Seen, Ends;
  std::set<Limit> Limits;
  uint64_t Spent = 0;
};

/// Explores f() in \p Code, again after each run whose gaps could be closed.
Probe explore(const std::string &Code, const Probe &Start = {},
              uint64_t Work = 1'000'000, unsigned Attempts = 1) {
  Snippet File("void see(long), seeText(const char *), open(), close(); "
               "int secret(), any();\n" +
               Code);
  EXPECT_FALSE(File.pass().ast().getDiagnostics().hasErrorOccurred());
  Program Shared(File.pass());
  for (;;) {
    Probe Watcher = Start;
    LibraryModel Library;
    Engine Run(Shared, {Work});
    Run.add(Watcher);
    Run.add(Library);
    Run.explore(&File.function("f"));
    Watcher.Spent = Run.spent();
    bool HasClosed = false;
    for (const Gap *Open : Run.gaps()) {
      Watcher.Limits.insert(Open->Reached);
      HasClosed |= Shared.close(*Open);
    }
    if (--Attempts == 0 || !HasClosed)
      return Watcher;
  }
}

std::string repeat(const std::string &Text, int Times) {
  std::string All;
  while (Times-- > 0)
    All += Text;
  return All;
}

Texts seen(const std::string &Code) { return explore(Code).Seen; }

using Limits = decltype(Probe::Limits);

TEST(SymbolicEngine, ComputesThroughPointersAndFields) {
  EXPECT_EQ(seen(R"(struct P { int x, y[2]; };
    void f(int n) {
      P a{1, {2, 3}}, b = a;
      int *p = a.y;
      *++p += 4 * b.x;
      see(a.y[1]), see(b.y[1]), see((unsigned char)257), see(n);
    })"),
            (Texts{"7", "3", "1", "?"}));
}

TEST(SymbolicEngine, TakesARepeatedConditionTheSameWay) {
  EXPECT_EQ(seen(R"(void f(int n) {
      int a = 0, b = 0;
      if (n > 3) a = 1;
      if (n <= 3) b = 10;
      see(a + b);
    })"),
            (Texts{"1", "10"}));
}

TEST(SymbolicEngine, KnowsTheValueInACase) {
  EXPECT_EQ(seen(R"(void f(int n) {
      switch (n) {
      case 1: see(n == 1 ? 10 : 11); break;
      default: see(n == 1 ? 20 : 21);
      }
    })"),
            (Texts{"10", "21"}));
}

TEST(SymbolicEngine, MergesPathsThatDifferInNothingTracked) {
  std::string Code = "void f() { int kept = 5, n = 0;";
  for (int Bit = 0; Bit < 30; ++Bit)
    Code += "if (any()) n += 1 << " + std::to_string(Bit) + ";";
  Probe Run = explore(Code + "see(kept); }");
  EXPECT_GT(Run.Seen.count("5"), 0u);
  EXPECT_LE(Run.Seen.size(), 6u);
  EXPECT_EQ(Run.Limits, Limits());
}

TEST(SymbolicEngine, LetsATrackerSeparateOrJoinPaths) {
  const char *Code = "void f(int n) { if (n) open(); any(); }";
  EXPECT_EQ(explore(Code).Ends, (Texts{"returns 0", "returns 1"}));
  Probe Joining;
  Joining.Separates = false;
  EXPECT_EQ(explore(Code, Joining).Ends, Texts{"returns 1"});
  EXPECT_EQ(
      explore("void f(int n) { if (n) any(); else open(); any(); }", Joining)
          .Ends,
      Texts{"returns 1"});
}

TEST(SymbolicEngine, CarriesMarksAlongTerms) {
  EXPECT_EQ(seen("int twice(int n) { return 2 * n; }"
                 "void f(int n) { see(twice(secret()) + n); see(twice(n)); }"),
            (Texts{"secret", "?"}));
}

TEST(SymbolicEngine, UnrollsShortLoopsAndWidensLongOnes) {
  auto Sum = [](const std::string &Rounds) {
    return seen("void f(int n) { int sum = 0, kept = -1; for (int i = 0; i < " +
                Rounds + "; ++i) sum += 2; see(sum), see(kept); }");
  };
  EXPECT_EQ(Sum("10"), (Texts{"20", "-1"}));
  EXPECT_EQ(Sum("100000"), (Texts{"?", "-1"}));
  EXPECT_EQ(Sum("n"), (Texts{"0", "2", "4", "-1", "-1", "-1"}));
}

TEST(SymbolicEngine, EntersFunctionsMethodsAndLambdas) {
  EXPECT_EQ(seen(R"(struct Counter {
      explicit Counter(int n) : n(n) {}
      void add(int by) { [this, by] { n += by; }(); }
      int n;
    };
    void set(int &to) { to = 4; }
    void f() {
      int by;
      void (*pointer)(int &) = set;
      pointer(by);
      Counter c(3);
      c.add(by);
      see(c.n);
    })"),
            Texts{"7"});
}

TEST(SymbolicEngine, ForgetsOnlyWhatUnseenCodeCanChange) {
  EXPECT_EQ(seen(R"(void unseen(int **, const int *, int);
    void f() {
      int a = 1, b = 2, c = 3, *p = &a;
      unseen(&p, &b, c);
      see(a), see(b), see(c);
    })"),
            (Texts{"?", "2", "3"}));
}

TEST(SymbolicEngine, FollowsExceptionsAndExits) {
  EXPECT_EQ(explore(R"(extern "C" [[noreturn]] void abort();
    void fail() { throw 1; }
    void f(int n) {
      open();
      if (n == 1) fail();
      if (n == 2) abort();
      try { fail(); open(); } catch (...) { close(); }
    })")
                .Ends,
            (Texts{"throws 1", "exits 1", "returns 0"}));
}

TEST(SymbolicEngine, RunsDestructorsOnFailingPathsOnly) {
  std::string Class = "struct D { int n; ~D() { see(n); } };";
  EXPECT_EQ(seen(Class + "void f() { D d{4}; open(); }"), Texts{"4"});
  EXPECT_EQ(seen(Class + "void f() { D d{4}; }"), Texts());
}

TEST(SymbolicEngine, TellsWhenTheBudgetIsUsedUp) {
  Probe Short = explore("void f() {" + repeat("any();", 30) + "see(1); }", {},
                        /*Work=*/50);
  EXPECT_EQ(Short.Limits, Limits{Limit::Budget});
  EXPECT_EQ(Short.Seen, Texts());
}

TEST(SymbolicEngine, FollowsWhatItSkippedOnceThatMatters) {
  std::pair<std::string, Limit> Skipped[] = {
      {"int g() { int n = 0; for (int i = 0; i < 99; ++i) ++n; return n; }",
       Limit::Loop},
      {"int g() { int a[100]; int i = 0; while (i < 100) a[i] = i, ++i; return "
       "a[99]; }",
       Limit::Loop},
      {"int g() {" + repeat("if (any()) any();", 50) + "return 99; }",
       Limit::Helper},
      {"int g(int n = 9) { return n ? 11 + g(n - 1) : 0; }", Limit::Recursion}};
  for (const auto &[Helper, Reached] : Skipped) {
    SCOPED_TRACE(Helper);
    EXPECT_EQ(explore(Helper + "void f() { g(); see(1); }").Limits, Limits());
    std::string Code = Helper + "void f() { see(g()); }";
    EXPECT_EQ(explore(Code).Limits, Limits{Reached});
    Probe Again = explore(Code, {}, 1'000'000, /*Attempts=*/2);
    EXPECT_EQ(Again.Limits, Limits());
    EXPECT_EQ(Again.Seen, Texts{"99"});
  }
}

TEST(SymbolicEngine, BlamesNoLimitForALoopOfUnknownLength) {
  for (std::string Head : {"while (any())", "for (;;)", "while (!done)"})
    EXPECT_EQ(
        explore("void f() { int n = 0; bool done = false;" + Head +
                "{ ++n; if (any()) break; if (any()) done = true; } see(n); }")
            .Limits,
        Limits())
        << Head;
}

TEST(SymbolicEngine, KeepsWhatALateRoundDoes) {
  for (std::string Rounds : {"1000", "n"})
    EXPECT_TRUE(explore("void f(int n) { int x = 0; for (int i = 0; i < " +
                        Rounds + "; ++i) if (i == 500) x = secret(); see(x); }")
                    .Seen.contains("secret"))
        << Rounds;
}

TEST(SymbolicEngine, SpendsLittleOnNestedLoops) {
  Probe Run =
      explore("void f() { int n = 0;" +
              repeat("for (int i = 0; i < 99; ++i)", 4) + "++n; see(1); }");
  EXPECT_TRUE(Run.Seen.contains("1"));
  EXPECT_LT(Run.Spent, 20'000u);
}

TEST(SymbolicEngine, WorksInProportionToTheCode) {
  for (std::string Piece :
       {"if (any()) see(1); else ", "{ int x = any(); if (x) ++x; }",
        "for (int i = 0; i < 5; ++i) if (any()) break;"}) {
    auto Work = [&](int Times) {
      return explore("void f() {" + repeat(Piece, Times) + "; }").Spent;
    };
    EXPECT_LE(Work(200), 12 * Work(20)) << Piece;
  }
}

TEST(LibraryModel, FollowsContainersTuplesAndSmartPointers) {
  EXPECT_EQ(seen(R"(
    #include <map>
    #include <memory>
    #include <tuple>
    #include <vector>
    void f() {
      std::vector<int> v{10, 20};
      v.push_back(30);
      int sum = 0;
      for (int n : v) sum += n;
      see(v.size()), see(sum);
      std::map<int, int> m;
      m[1] = 4;
      m.emplace(1, 99);
      see(m.at(1));
      see(std::get<1>(std::make_tuple(0, 5)));
      auto p = std::make_unique<int[]>(2);
      p[1] = 6;
      see(p.get()[1]);
      v.erase(v.begin());
      see(v.size());
    })"),
            (Texts{"3", "60", "4", "5", "6", "?"}));
}

TEST(LibraryModel, FollowsMemoryAndText) {
  EXPECT_EQ(seen(R"(
    #include <cstdio>
    #include <cstdlib>
    #include <cstring>
    #include <string>
    void f(int n) {
      int from[] = {7, 8}, *to = (int *)calloc(3, sizeof(int));
      memcpy(to, from, sizeof from);
      see(to[1]), see(to[2]);
      char text[16];
      snprintf(text, sizeof text, "a%d_%d", from[0], n);
      seeText(text);
      std::string s = "b" + std::to_string(from[1]);
      s += 'c';
      seeText(s.c_str());
    })"),
            (Texts{"8", "0", std::string("a7_") + Spelling::Gap, "b8c"}));
}

} // namespace
