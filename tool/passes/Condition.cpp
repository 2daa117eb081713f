// Reads a condition, and expands its macros.
#include "tool/passes/Condition.h"

using namespace clang;

namespace cudalint {

using Tokens = SmallVector<Token, 16>;
using Term = Condition::Term;

static Tokens lexDirective(Preprocessor &PP, SourceLocation Keyword) {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Keyword);
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Raw.setParsingPreprocessorDirective(true);
  Tokens Line;
  Token Next;
  Raw.LexFromRawLexer(Next);
  for (Raw.LexFromRawLexer(Next); !Next.isOneOf(tok::eod, tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    Line.push_back(Next);
  }
  return Line;
}

std::string directiveText(Preprocessor &PP, SourceLocation Keyword) {
  std::string Text;
  for (const Token &Word : lexDirective(PP, Keyword))
    Text += (Word.hasLeadingSpace() && !Text.empty() ? " " : "") +
            PP.getSpelling(Word);
  return Text;
}

/// Expands macros as the preprocessor does, but leaves `defined X`, built-in
/// macros and open macros in place.
class ConditionExpander {
public:
  ConditionExpander(Preprocessor &PP, Condition::MacroFilter IsOpen,
                    Condition &Result)
      : PP(PP), IsOpen(IsOpen), Result(Result) {}

  void run(ArrayRef<Token> Line) {
    Tokens Expanded = expand(Line, 0);
    for (ArrayRef<Token> Rest = Expanded; !Rest.empty();)
      Result.Terms.push_back(readTerm(Rest));
  }

private:
  /// Stops macros that name themselves.
  static constexpr unsigned MaxExpansions = 2048;

  Term readTerm(ArrayRef<Token> &Rest) {
    auto Take = [&](tok::TokenKind Kind) {
      return !Rest.empty() && Rest.front().is(Kind) &&
             Rest.consume_front().is(Kind);
    };
    const Token &First = Rest.consume_front();
    if (First.is(tok::numeric_constant))
      return number(First);
    if (tok::getPunctuatorSpelling(First.getKind()))
      return {Term::Operator, First.getKind()};
    const IdentifierInfo *Name = First.getIdentifierInfo();
    if (!Name)
      return {Term::Unknown};
    if (IsOpen(Name->getName()))
      return {.What = Term::OpenValue,
              .Macro = Name->getName(),
              .Loc = First.getLocation()};
    if (const MacroInfo *Macro = PP.getMacroInfo(Name);
        Macro && Macro->isBuiltinMacro())
      return {Term::Query};
    if (!Name->isStr("defined"))
      return named(First, First.is(tok::kw_true));

    bool Parenthesised = Take(tok::l_paren);
    const Token *Operand = Rest.empty() ? nullptr : &Rest.consume_front();
    Name = Operand ? Operand->getIdentifierInfo() : nullptr;
    if (!Name || (Parenthesised && !Take(tok::r_paren)))
      return {Term::Unknown};
    if (IsOpen(Name->getName()))
      return {.What = Term::OpenDefined, .Macro = Name->getName()};
    return named(*Operand, PP.getMacroInfo(Name) != nullptr);
  }

  static Term named(const Token &Word, bool Value) {
    const IdentifierInfo *Name = Word.getIdentifierInfo();
    return {.What = Term::Number,
            .Value = Value,
            .Undefined = Name->hadMacroDefinition() ? "" : Name->getName(),
            .Loc = Word.getLocation()};
  }

  Term number(const Token &Literal) {
    SmallString<24> Buffer;
    uint64_t Value = 0;
    bool Bad =
        PP.getSpelling(Literal, Buffer).rtrim("uUlL").getAsInteger(0, Value);
    return {.What = Bad ? Term::Unknown : Term::Number,
            .Value = static_cast<int64_t>(Value),
            .Loc = Literal.getLocation()};
  }

  Tokens expand(ArrayRef<Token> Input, unsigned Depth) {
    Tokens Pending(llvm::reverse(Input)), Output;
    bool AfterDefined = false;
    while (!Pending.empty()) {
      Token Next = Pending.pop_back_val();
      Output.push_back(Next);
      const IdentifierInfo *Name = Next.getIdentifierInfo();
      if (!Name)
        continue;
      Result.Names.push_back(Name);
      const MacroInfo *Macro = PP.getMacroInfo(Name);
      if (std::exchange(AfterDefined, Name->isStr("defined")) || !Macro ||
          IsOpen(Name->getName()))
        continue;
      SmallVector<Tokens, 4> Arguments;
      if ((Macro->isFunctionLike() || Macro->isBuiltinMacro()) &&
          !Pending.empty() && Pending.back().is(tok::l_paren))
        Arguments = takeArguments(Pending);
      if (Macro->isBuiltinMacro() ||
          (Macro->isFunctionLike() && Arguments.empty()))
        continue;
      if (++Expansions > MaxExpansions || Depth > Condition::MaxNesting) {
        Result.Terms.push_back({Term::Unknown});
        break;
      }
      Output.pop_back();
      llvm::append_range(Pending,
                         llvm::reverse(substitute(*Macro, Arguments, Depth)));
    }
    return Output;
  }

  /// Each argument but the last keeps its comma, for __VA_ARGS__.
  static SmallVector<Tokens, 4> takeArguments(Tokens &Pending) {
    SmallVector<Tokens, 4> Arguments(1);
    Pending.pop_back();
    for (int Open = 0; !Pending.empty();) {
      Token Next = Pending.pop_back_val();
      Open += Next.is(tok::l_paren) - Next.is(tok::r_paren);
      if (Open < 0)
        break;
      Arguments.back().push_back(Next);
      if (Open == 0 && Next.is(tok::comma))
        Arguments.emplace_back();
    }
    return Arguments;
  }

  static Tokens argumentFor(const MacroInfo &Macro, size_t Parameter,
                            ArrayRef<Tokens> Arguments) {
    bool TakesRest =
        Macro.isVariadic() && Parameter + 1 == Macro.getNumParams();
    Tokens Argument;
    for (size_t I = Parameter;
         I < Arguments.size() && (TakesRest || I == Parameter); ++I)
      Argument.append(Arguments[I]);
    if (!TakesRest && Parameter + 1 < Arguments.size())
      Argument.pop_back();
    return Argument;
  }

  Tokens substitute(const MacroInfo &Macro, ArrayRef<Tokens> Arguments,
                    unsigned Depth) {
    Tokens Body;
    ArrayRef<Token> Text = Macro.tokens();
    auto IsPaste = [&](size_t I) {
      return I < Text.size() && Text[I].is(tok::hashhash);
    };
    bool LeftIsEmpty = true;
    for (size_t I = 0; I < Text.size(); ++I) {
      if (IsPaste(I))
        continue;
      const IdentifierInfo *Name = Text[I].getIdentifierInfo();
      int Parameter = Name ? Macro.getParameterNum(Name) : -1;
      Tokens Piece = Parameter < 0 ? Tokens{Text[I]}
                                   : argumentFor(Macro, Parameter, Arguments);
      if (Parameter >= 0 && !IsPaste(I - 1) && !IsPaste(I + 1))
        Piece = expand(Piece, Depth + 1);
      ArrayRef<Token> Rest = Piece;
      bool Pasted = IsPaste(I - 1) && !LeftIsEmpty;
      if (Pasted && Body.back().is(tok::comma) && Rest.empty())
        Body.pop_back(); // GNU's ", ## __VA_ARGS__".
      else if (Pasted && Body.back().isNot(tok::comma) && !Rest.empty())
        paste(Body.back(), Rest.consume_front());
      Body.append(Rest.begin(), Rest.end());
      LeftIsEmpty = Body.empty() || (Piece.empty() && !Pasted);
    }
    return Body;
  }

  void paste(Token &Left, const Token &Right) {
    for (const Token &Side : {Left, Right}) {
      const IdentifierInfo *Name = Side.getIdentifierInfo();
      if (Name && IsOpen(Name->getName()))
        return Result.Terms.push_back(
            {.What = Term::Unknown, .Macro = Name->getName()});
      if (!Name && Side.isNot(tok::numeric_constant))
        return Result.Terms.push_back({Term::Unknown});
    }
    // These overloads give a name that is itself pasted, and not its first
    // part.
    SmallString<32> Buffers[2];
    std::string Joined =
        (PP.getSpelling(Left, Buffers[0]) + PP.getSpelling(Right, Buffers[1]))
            .str();
    if (Left.is(tok::numeric_constant))
      return PP.CreateString(Joined, Left);
    Left.setKind(tok::identifier);
    Left.setIdentifierInfo(PP.getIdentifierInfo(Joined));
  }

  Preprocessor &PP;
  Condition::MacroFilter IsOpen;
  Condition &Result;
  unsigned Expansions = 0;
};

static Token tokenFor(Preprocessor &PP, StringRef Name) {
  Token Word;
  Word.startToken();
  Word.setKind(tok::identifier);
  Word.setIdentifierInfo(PP.getIdentifierInfo(Name));
  return Word;
}

Condition Condition::read(Preprocessor &PP, SourceLocation Keyword,
                          MacroFilter IsOpen) {
  Condition Result;
  Tokens Line = lexDirective(PP, Keyword);
  SmallString<16> Buffer;
  StringRef Directive = PP.getSpelling(Keyword, Buffer);
  if (Directive.ends_with("ndef"))
    Result.Terms.push_back({Term::Operator, tok::exclaim});
  if (Directive.ends_with("def") && !Line.empty())
    Line = {tokenFor(PP, "defined"), Line.front()};
  ConditionExpander(PP, IsOpen, Result).run(Line);
  return Result;
}

std::optional<int64_t> Condition::valueOf(Preprocessor &PP, StringRef Macro) {
  Condition Result;
  ConditionExpander(
      PP, [](StringRef) { return false; }, Result)
      .run(tokenFor(PP, Macro));
  return Result.evaluate(MacroValues(), /*Query=*/false);
}

} // namespace cudalint
