#include "tool/project/SourceScan.h"

#include "analysis/NameGuesses.h"
#include "checks/Catalogue.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cudalint {

static void scanDirective(StringRef Line, SourceScan &Scan) {
  if (Line.consume_front("include")) {
    Line = Line.ltrim(" \t");
    bool Angled = Line.consume_front("<");
    if (Angled || Line.consume_front("\""))
      Scan.Includes.push_back(
          {Line.take_front(Line.find_first_of(">\"")).str(), Angled});
  } else if (Line.starts_with("if") || Line.starts_with("elif")) {
    SmallVector<StringRef> Names;
    SplitString(Line, Names, " \t()!&|=<>");
    for (StringRef Name : make_filter_range(Names, guess::isCudaSwitch))
      Scan.CudaSwitches.insert(Name.str());
  }
}

static void scanDirectives(StringRef Text, SourceScan &Scan) {
  for (size_t At = Text.find('#'); At != StringRef::npos;
       At = Text.find('#', At + 1)) {
    StringRef Before = Text.take_front(At).rtrim(" \t");
    if (Before.empty() || Before.back() == '\n' || Before.back() == '\r')
      scanDirective(
          Text.slice(At + 1, Text.find_first_of("\r\n", At)).ltrim(" \t"),
          Scan);
  }
}

/// Lexes, because host files hold kernels in strings for NVRTC.
static void scanDeviceCode(StringRef Text, SourceScan &Scan) {
  // Most files hold none of the words below, and need no lexing.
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
                          guess::isHostDeviceMacro(Name);
  } while (Token.isNot(clang::tok::eof) && !Scan.HasKernels);
}

/// Wrappers spell a function in any case, with or without underscores.
static void scanWords(StringRef Text, SourceScan &Scan) {
  std::string Folded = guess::foldName(Text);
  // Checks share their words.
  StringMap<bool> Holds;
  for (const Check &Entry : allChecks())
    for (StringRef Word : Entry.Words) {
      if (!Holds.contains(Word))
        Holds[Word] = StringRef(Folded).contains(Word);
      if (Holds[Word])
        Scan.WordsOf.emplace(Entry.Name);
    }
}

SourceScan scanSource(StringRef Text) {
  SourceScan Scan;
  scanDirectives(Text, Scan);
  scanDeviceCode(Text, Scan);
  scanWords(Text, Scan);
  return Scan;
}

} // namespace cudalint
