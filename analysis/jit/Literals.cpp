#include "analysis/jit/Literals.h"

#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace clang;

namespace cudalint::jit {

/// How much of \p Written is an escape sequence.
static size_t escapeLength(StringRef Written) {
  auto IsOctal = [](char Digit) { return '0' <= Digit && Digit < '8'; };
  switch (Written[1]) {
  case 'x':
    return 2 + Written.substr(2).take_while(llvm::isHexDigit).size();
  case 'u':
    return 6;
  case 'U':
    return 10;
  default:
    return 1 +
           std::max<size_t>(1, Written.substr(1, 3).take_while(IsOctal).size());
  }
}

namespace {

/// Goes through a literal's bytes and its tokens side by side.
struct Aligner {
  StringRef Rest, Wanted;
  TextPieces Pieces;
  TextPiece Where;
  const char *FileStart = nullptr;

  void take(size_t Bytes, StringRef Written) {
    StringRef Text = Rest.take_front(Bytes);
    Rest = Rest.substr(Bytes);
    if (Text.empty() || Text.begin() < Wanted.begin() ||
        Text.end() > Wanted.end())
      return;
    size_t Offset = Written.data() - FileStart;
    if (Pieces.empty() || Bytes != Written.size() ||
        Pieces.back().Text.size() != Pieces.back().Length ||
        Pieces.back().Offset + Pieces.back().Length != Offset)
      Pieces.emplace_back(Where).Offset = Offset;
    Pieces.back().Text += Text;
    Pieces.back().Length += Written.size();
  }

  void token(StringRef Written) {
    auto [Prefix, Body] = Written.split('"');
    bool IsRaw = Prefix.ends_with("R");
    size_t Fence = IsRaw ? Body.find('(') + 1 : 0;
    Body = Body.slice(Fence, Body.rfind('"') - Fence);
    Where.Escapes.clear();
    if (!IsRaw)
      Where.Escapes = {{'\\', "\\\\"}, {'"', "\\\""}, {'\n', "\\n"}};
    while (!Body.empty()) {
      size_t Bytes = 1, Length = Body.starts_with("\r\n") ? 2 : 1;
      if (!IsRaw && Body[0] == '\\' && Body.size() > 1) {
        Length = Body[1] == '\r' ? 3 : escapeLength(Body);
        if (Body[1] == '\r' || Body[1] == '\n')
          Bytes = 0;
        else if (llvm::toLower(Body[1]) == 'u' && !Rest.empty())
          Bytes = llvm::getNumBytesForUTF8(Rest[0]);
      }
      take(Bytes, Body.take_front(Length));
      Body = Body.substr(Length);
    }
  }

  /// A macro's argument loses its comments and line breaks to `#`.
  void stringified(size_t Bytes, StringRef Written) {
    Where.Escapes = {{'\n', ""}, {',', ""}};
    Written = Written.substr(Written.find('(') + 1);
    for (; Bytes && !Rest.empty(); --Bytes) {
      for (Written = Written.ltrim();
           Written.starts_with("//") || Written.starts_with("/*");)
        Written = Written.split(Written[1] == '/' ? "\n" : "*/").second.ltrim();
      size_t Length = Written.starts_with(Rest[0]);
      take(1, Written.take_front(Length));
      Written = Written.substr(Length);
    }
  }
};

} // namespace

TextPieces piecesOf(const StringLiteral &Text, StringRef Part, const Pass &P) {
  const SourceManager &Sources = P.sources();
  const LangOptions &Language = P.ast().getLangOpts();
  Aligner Along{Text.getBytes(), Part};
  for (SourceLocation Token :
       llvm::make_range(Text.tokloc_begin(), Text.tokloc_end())) {
    SourceLocation Spelt = Sources.getSpellingLoc(Token);
    bool IsInFile =
        Sources.getFileEntryRefForID(Sources.getFileID(Spelt)).has_value();
    FileID File =
        Sources.getFileID(IsInFile ? Spelt : Sources.getExpansionLoc(Token));
    Along.Where.Path = pathOf(Sources, File);
    Along.FileStart = Sources.getBufferData(File).data();
    StringRef Written(Sources.getCharacterData(Spelt),
                      Lexer::MeasureTokenLength(Spelt, Sources, Language));
    if (IsInFile) {
      Along.token(Written);
      continue;
    }
    Aligner Counter{Along.Rest, {}, {}, {}, Written.begin()};
    Counter.token(Written);
    Along.stringified(Along.Rest.size() - Counter.Rest.size(),
                      Lexer::getSourceText(Sources.getExpansionRange(Token),
                                           Sources, Language));
  }
  // A fix in a format string would have to double these.
  if (Part.size() < Text.getBytes().size())
    for (TextPiece &Piece : Along.Pieces)
      Piece.Escapes.insert({{'%', ""}, {'{', ""}});
  return std::move(Along.Pieces);
}

} // namespace cudalint::jit
