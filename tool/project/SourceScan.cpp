#include "tool/project/SourceScan.h"

#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace cudalint {

static void scanIncludes(StringRef Text, SourceScan &Scan) {
  for (size_t At = Text.find('#'); At != StringRef::npos;
       At = Text.find('#', At + 1)) {
    StringRef Rest = Text.substr(At + 1).ltrim(" \t");
    StringRef Before = Text.take_front(At).rtrim(" \t");
    if (!Rest.consume_front("include") ||
        !(Before.empty() || Before.back() == '\n' || Before.back() == '\r'))
      continue;
    Rest = Rest.ltrim(" \t");
    bool Angled = Rest.consume_front("<");
    if (Angled || Rest.consume_front("\""))
      Scan.Includes.push_back(
          {Rest.take_front(Rest.find_first_of(">\"\n")).str(), Angled});
  }
}

/// Lexes, because host files hold kernels in strings for NVRTC.
static void scanDeviceCode(StringRef Text, SourceScan &Scan) {
  if (!Text.contains("__global__") && !Text.contains("__device__") &&
      !Text.contains("CUDA_ARCH") && !Text.contains("<<<") &&
      !Text.contains("HOST_DEVICE"))
    return;
  clang::LangOptions Options;
  Options.CUDA = Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 =
      Options.LineComment = Options.RawStringLiterals = true;
  clang::Lexer Lexer({}, Options, Text.begin(), Text.begin(), Text.end());
  clang::Token Token;
  bool InDirective = false;
  do {
    Lexer.LexFromRawLexer(Token);
    if (Token.isAtStartOfLine())
      InDirective = Token.is(clang::tok::hash);
    StringRef Name =
        Token.is(clang::tok::raw_identifier) ? Token.getRawIdentifier() : "";
    bool Kernel = Name == "__global__" || Token.is(clang::tok::lesslessless);
    Scan.HasKernels |= Kernel && !InDirective;
    Scan.HasDeviceCode |= Kernel || Name == "__device__" ||
                          Name.contains("_CUDA_ARCH") ||
                          Name.ends_with("HOST_DEVICE");
  } while (Token.isNot(clang::tok::eof) && !Scan.HasKernels);
}

/// Wrappers spell the entry points in any case, with or without underscores.
static bool mentionsJit(StringRef Text) {
  std::string Folded = Text.lower();
  std::erase(Folded, '_');
  return any_of(
      ArrayRef<StringRef>{"moduleload", "libraryload", "linkcreate", "linkadd",
                          "linkcomplete", "nvrtc", "nvjitlink", "cujit",
                          "cudajit", ".target sm"},
      [&](StringRef Word) { return StringRef(Folded).contains(Word); });
}

SourceScan scanSource(StringRef Text) {
  SourceScan Scan;
  scanIncludes(Text, Scan);
  scanDeviceCode(Text, Scan);
  Scan.MentionsJit = mentionsJit(Text);
  return Scan;
}

} // namespace cudalint
