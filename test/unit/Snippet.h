// Plain C++ in a string as a pass, for the tests of analyses and checks.
#pragma once

#include "analysis/Pass.h"

#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"

namespace cudalint {

class Snippet {
public:
  /// \p Flags follow -std=c++20. The standard library's headers can be
  /// included.
  explicit Snippet(llvm::StringRef Code, std::vector<std::string> Flags = {}) {
    Flags.insert(Flags.begin(),
                 {"-std=c++20", "-w", "-resource-dir", CLANG_RESOURCE_DIR});
    Unit = clang::tooling::buildASTFromCodeWithArgs(Code, Flags, "/snippet.cpp",
                                                    "/usr/bin/clang");
    ParsedFile File{Unit->getASTContext()};
    for (clang::Decl *TopLevel : File.AST.getTranslationUnitDecl()->decls())
      if (Unit->isInMainFileID(Unit->getSourceManager().getExpansionLoc(
              TopLevel->getLocation())))
        File.UserDecls.push_back(TopLevel);
    Parsed.emplace(std::move(File), Settings, std::nullopt);
    Parsed->Summary.ForHost = true;
  }

  Pass &pass() { return *Parsed; }

  const clang::FunctionDecl &function(llvm::StringRef Name) {
    for (const clang::FunctionDecl *Function : Parsed->userFunctions())
      if (Function->getNameAsString() == Name)
        return *Function;
    throw std::out_of_range("no function " + Name.str());
  }

private:
  CheckSettings Settings;
  std::unique_ptr<clang::ASTUnit> Unit;
  std::optional<Pass> Parsed;
};

} // namespace cudalint
