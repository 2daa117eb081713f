#include "tool/passes/UnknownMacros.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

/// The words and signs of a file, less its directives.
static std::vector<StringRef> tokensOf(FileID File, const Pass &P) {
  const SourceManager &Sources = P.sources();
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources,
            P.ast().getLangOpts());
  std::vector<StringRef> Tokens;
  bool InDirective = false;
  for (Token Next; !Raw.LexFromRawLexer(Next);) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    if (!InDirective)
      Tokens.emplace_back(Sources.getCharacterData(Next.getLocation()),
                          Next.getLength());
  }
  return Tokens;
}

std::set<std::string> findUnknownMacros(const Pass &P, const Parse &Parsed) {
  std::set<std::string> Macros;
  for (FileID File : llvm::make_first_range(Parsed.Included.Skipped)) {
    std::vector<StringRef> Tokens = tokensOf(File, P);
    for (size_t At = 0; At + 1 < Tokens.size(); ++At) {
      StringRef Name = Tokens[At];
      if (Name.size() < 3 || !isUppercase(Name[0]) || Name.upper() != Name ||
          P.ast().Idents.get(Name).hadMacroDefinition())
        continue;
      size_t Next = At + 1;
      for (int Depth = 0;
           Next + 1 < Tokens.size() && (Depth || Next == At + 1) &&
           (Depth || Tokens[Next] == "(");
           ++Next)
        Depth += (Tokens[Next] == "(") - (Tokens[Next] == ")");
      bool InKernelHead =
          At > 0 &&
          (Tokens[At - 1] == "__global__" ||
           (At > 1 && Tokens[At - 2] == "__global__" && Next > At + 1 &&
            isAsciiIdentifierStart(Tokens[Next][0])));
      if (InKernelHead ||
          llvm::is_contained({"__global__", "template", "namespace", "typedef",
                              "using", "struct"},
                             Tokens[Next]))
        Macros.insert(("-D" + Name + (Next > At + 1 ? "(...)=" : "=")).str());
    }
  }
  return Macros;
}

} // namespace cudalint
