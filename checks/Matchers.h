// The AST matchers of all checks, which share one traversal of the user's code.
// It takes in templates and their instantiations, and no library.
#pragma once

#include "analysis/Pass.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"

#include <functional>
#include <list>

namespace cudalint {

class Matchers {
public:
  using Handler = std::function<void(const clang::ast_matchers::BoundNodes &)>;

  /// \p Handle runs after Check::Match has returned. It may capture the pass
  /// and the reporter by reference.
  template <class Matcher> void on(const Matcher &Pattern, Handler Handle) {
    Finder.addMatcher(Pattern, &Callbacks.emplace_back(std::move(Handle)));
  }

  void runOn(const Pass &P) {
    if (Callbacks.empty())
      return;
    P.ast().setTraversalScope(P.file().UserDecls);
    Finder.matchAST(P.ast());
  }

private:
  struct Callback : clang::ast_matchers::MatchFinder::MatchCallback {
    explicit Callback(Handler Handle) : Handle(std::move(Handle)) {}
    void run(const clang::ast_matchers::MatchFinder::MatchResult &Match) final {
      Handle(Match.Nodes);
    }
    Handler Handle;
  };

  clang::ast_matchers::MatchFinder Finder;
  std::list<Callback> Callbacks;
};

} // namespace cudalint
