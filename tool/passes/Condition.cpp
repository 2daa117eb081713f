#include "tool/passes/Condition.h"

#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace cudalint {

using Tokens = SmallVector<Token, 16>;
using Term = Condition::Term;

/// Deeper macros and parentheses make a condition unknown.
constexpr unsigned MaxNesting = 200;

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

class ConditionExpander {
public:
  ConditionExpander(Preprocessor &PP, Condition &Result)
      : PP(PP), Result(Result) {}

  void run(ArrayRef<Token> Line) {
    Pending.assign(Line.rbegin(), Line.rend());
    for (unsigned Steps = 0; !Pending.empty(); ++Steps) {
      if (Steps > MaxSteps)
        return emit({Term::Unknown});
      step(Pending.pop_back_val());
    }
  }

private:
  /// Stops macros that name themselves.
  static constexpr unsigned MaxSteps = 4096;

  void emit(Term Next) {
    Result.TestsArch |= !Next.Macro.empty();
    Result.Terms.push_back(Next);
  }

  bool take(tok::TokenKind Kind) {
    bool Found = !Pending.empty() && Pending.back().is(Kind);
    if (Found)
      Pending.pop_back();
    return Found;
  }

  void step(const Token &Next) {
    if (Next.is(tok::numeric_constant))
      return number(Next);
    if (Next.isOneOf(tok::kw_true, tok::kw_false))
      return emit({.What = Term::Number, .Value = Next.is(tok::kw_true)});
    if (tok::getPunctuatorSpelling(Next.getKind()))
      return emit({Term::Operator, Next.getKind()});
    const IdentifierInfo *Name = Next.getIdentifierInfo();
    if (!Name)
      return emit({Term::Unknown});
    if (Name->isStr("defined"))
      return defined();
    Result.Names.push_back(Name);
    if (isArchMacro(Name->getName()))
      return emit({.What = Term::ArchValue, .Macro = Name->getName()});
    const MacroInfo *Macro = PP.getMacroInfo(Name);
    if (!Macro)
      return emit({Term::Number});
    bool Called = (Macro->isFunctionLike() || Macro->isBuiltinMacro()) &&
                  take(tok::l_paren);
    SmallVector<Tokens, 4> Arguments;
    if (Called)
      Arguments = arguments();
    if (Macro->isBuiltinMacro())
      emit({Term::Query});
    else if (Macro->isFunctionLike() && !Called)
      emit({Term::Number});
    else
      substitute(*Macro, Arguments);
  }

  void number(const Token &Literal) {
    SmallString<24> Buffer;
    uint64_t Value = 0;
    bool Bad =
        PP.getSpelling(Literal, Buffer).rtrim("uUlL").getAsInteger(0, Value);
    emit({.What = Bad ? Term::Unknown : Term::Number,
          .Value = static_cast<int64_t>(Value)});
  }

  void defined() {
    bool Parenthesised = take(tok::l_paren);
    const IdentifierInfo *Name =
        Pending.empty() ? nullptr : Pending.pop_back_val().getIdentifierInfo();
    if (!Name || (Parenthesised && !take(tok::r_paren)))
      return emit({Term::Unknown});
    Result.Names.push_back(Name);
    if (isArchMacro(Name->getName()))
      emit({.What = Term::ArchDefined, .Macro = Name->getName()});
    else
      emit({.What = Term::Number, .Value = PP.getMacroInfo(Name) != nullptr});
  }

  SmallVector<Tokens, 4> arguments() {
    SmallVector<Tokens, 4> Arguments(1);
    for (int Depth = 0; !Pending.empty();) {
      Token Next = Pending.pop_back_val();
      Depth += Next.is(tok::l_paren) - Next.is(tok::r_paren);
      if (Depth < 0)
        break;
      if (Depth == 0 && Next.is(tok::comma))
        Arguments.emplace_back();
      else
        Arguments.back().push_back(Next);
    }
    return Arguments;
  }

  void substitute(const MacroInfo &Macro, ArrayRef<Tokens> Arguments) {
    Tokens Body;
    bool Pasting = false;
    for (const Token &Next : Macro.tokens()) {
      if (Next.is(tok::hashhash)) {
        Pasting = true;
        continue;
      }
      size_t Start = Body.size();
      const IdentifierInfo *Name = Next.getIdentifierInfo();
      int Parameter = Name ? Macro.getParameterNum(Name) : -1;
      if (Parameter < 0)
        Body.push_back(Next);
      else
        appendArgument(Macro, Parameter, Arguments, Body);
      if (std::exchange(Pasting, false) && Start > 0 && Start < Body.size())
        paste(Body, Start);
    }
    Pending.append(Body.rbegin(), Body.rend());
  }

  static void appendArgument(const MacroInfo &Macro, size_t Parameter,
                             ArrayRef<Tokens> Arguments, Tokens &Body) {
    bool Rest = Macro.isVariadic() && Parameter + 1 == Macro.getNumParams();
    for (size_t I = Parameter; I < Arguments.size() && (Rest || I == Parameter);
         ++I) {
      if (I > Parameter) {
        Body.emplace_back().startToken();
        Body.back().setKind(tok::comma);
      }
      Body.append(Arguments[I]);
    }
  }

  /// Joins Body[At - 1] and Body[At]. Arguments are not expanded beforehand, so
  /// the result is trusted only where neither side is a macro.
  void paste(Tokens &Body, size_t At) {
    std::string Joined;
    for (const Token &Side : {Body[At - 1], Body[At]}) {
      if (!Side.is(tok::numeric_constant) && !Side.getIdentifierInfo())
        return emit({Term::Unknown});
      if (const IdentifierInfo *Name = Side.getIdentifierInfo();
          Name && (PP.getMacroInfo(Name) || isArchMacro(Name->getName()))) {
        ConditionExpander(PP, Result).noteNames(Side, Depth + 1);
        emit({Term::Unknown});
      }
      Joined += PP.getSpelling(Side);
    }
    Token &Pasted = Body[At - 1];
    if (Pasted.is(tok::numeric_constant)) {
      PP.CreateString(Joined, Pasted);
    } else {
      Pasted.setKind(tok::identifier);
      Pasted.setIdentifierInfo(PP.getIdentifierInfo(Joined));
    }
    Body.erase(Body.begin() + At);
  }

  void noteNames(const Token &Macro, unsigned AtDepth) {
    Depth = AtDepth;
    if (Depth < MaxNesting)
      run(Macro);
  }

  Preprocessor &PP;
  Condition &Result;
  /// The tokens still to be read, the next one last.
  Tokens Pending;
  unsigned Depth = 0;
};

Condition Condition::read(Preprocessor &PP, SourceLocation Keyword) {
  Condition Result;
  ConditionExpander(PP, Result).run(lexDirective(PP, Keyword));
  return Result;
}

namespace {

class Evaluator {
public:
  Evaluator(ArrayRef<Term> Terms, PassTarget Target, bool Query)
      : Terms(Terms), Target(Target), Query(Query) {}

  std::optional<bool> run() {
    int64_t Value = binary(prec::Conditional);
    if (Failed || !Terms.empty())
      return std::nullopt;
    return Value != 0;
  }

private:
  tok::TokenKind peek() const {
    return Terms.empty() ? tok::eof : Terms.front().Punctuator;
  }

  int64_t fail() {
    Failed = true;
    Terms = {};
    return 0;
  }

  void expect(tok::TokenKind Kind) {
    if (peek() == Kind)
      Terms.consume_front();
    else
      fail();
  }

  int64_t binary(int Lowest) {
    int64_t Left = unary();
    while (true) {
      tok::TokenKind Operator = peek();
      int Level = getBinOpPrecedence(Operator, true, true);
      if (Level < Lowest)
        return Left;
      Terms.consume_front();
      if (Operator != tok::question) {
        Left = apply(Operator, Left, binary(Level + 1));
        continue;
      }
      int64_t IfTrue = binary(prec::Conditional);
      expect(tok::colon);
      int64_t IfFalse = binary(prec::Conditional);
      Left = Left ? IfTrue : IfFalse;
    }
  }

  int64_t unary() {
    if (Terms.empty() || ++Nesting > MaxNesting)
      return fail();
    int64_t Value = operand(Terms.consume_front());
    --Nesting;
    return Value;
  }

  int64_t operand(const Term &First) {
    switch (First.What) {
    case Term::Number:
      return First.Value;
    case Term::ArchValue:
      return archMacroValue(First.Macro, Target).value_or(0);
    case Term::ArchDefined:
      return archMacroValue(First.Macro, Target).has_value();
    case Term::Query:
      return Query;
    default:
      break;
    }
    switch (First.Punctuator) {
    case tok::exclaim:
      return !unary();
    case tok::tilde:
      return ~unary();
    case tok::plus:
    case tok::minus:
      return apply(First.Punctuator, 0, unary());
    case tok::l_paren: {
      int64_t Value = binary(prec::Conditional);
      expect(tok::r_paren);
      return Value;
    }
    default:
      return fail();
    }
  }

  int64_t apply(tok::TokenKind Operator, int64_t L, int64_t R) {
    uint64_t UL = L, UR = R; // These wrap.
    // clang-format off
    switch (Operator) {
    case tok::plus:           return UL + UR;
    case tok::minus:          return UL - UR;
    case tok::star:           return UL * UR;
    case tok::slash:          return R > 0 ? L / R : fail();
    case tok::percent:        return R > 0 ? L % R : fail();
    case tok::lessless:       return UR < 64 ? UL << UR : fail();
    case tok::greatergreater: return UR < 64 ? L >> R : fail();
    case tok::less:           return L < R;
    case tok::lessequal:      return L <= R;
    case tok::greater:        return L > R;
    case tok::greaterequal:   return L >= R;
    case tok::equalequal:     return L == R;
    case tok::exclaimequal:   return L != R;
    case tok::amp:            return L & R;
    case tok::caret:          return L ^ R;
    case tok::pipe:           return L | R;
    case tok::ampamp:         return L && R;
    case tok::pipepipe:       return L || R;
    default:                  return fail();
    }
    // clang-format on
  }

  ArrayRef<Term> Terms;
  PassTarget Target;
  bool Query;
  bool Failed = false;
  unsigned Nesting = 0;
};

} // namespace

std::optional<bool> Condition::evaluate(PassTarget Target, bool Query) const {
  return Evaluator(Terms, Target, Query).run();
}

} // namespace cudalint
