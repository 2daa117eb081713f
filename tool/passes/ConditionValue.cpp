// Works out a condition's value for one target or release.
#include "analysis/Syntax.h"
#include "tool/passes/Condition.h"

#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace cudalint {
namespace {

using Term = Condition::Term;

struct Evaluator {
  ArrayRef<Term> Terms;
  Condition::MacroValues Open;
  bool Query;
  bool Failed = false;
  unsigned Nesting = 0;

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
    if (Terms.empty() || ++Nesting > Condition::MaxNesting)
      return fail();
    int64_t Value = operand(Terms.consume_front());
    --Nesting;
    return Value;
  }

  int64_t operand(const Term &First) {
    switch (First.What) {
    case Term::Number:
      return First.Value;
    case Term::OpenValue:
      return Open(First.Macro).value_or(0);
    case Term::OpenDefined:
      return Open(First.Macro).has_value();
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
    llvm::StringSwitch<BinaryOperatorKind> Opcode(
        tok::getPunctuatorSpelling(Operator));
#define BINARY_OPERATION(Name, Spelling) Opcode.Case(Spelling, BO_##Name);
#include "clang/AST/OperationKinds.def"
    std::optional<int64_t> Value = fold(Opcode.Default(BO_Comma), L, R);
    return Value ? *Value : fail();
  }
};

} // namespace

std::optional<int64_t> Condition::evaluate(MacroValues Open, bool Query) const {
  Evaluator Reader{Terms, Open, Query};
  int64_t Value = Reader.binary(prec::Conditional);
  return Reader.Failed || !Reader.Terms.empty() ? std::nullopt
                                                : std::optional(Value);
}

std::optional<bool> Condition::evaluate(PassTarget Target, bool Query) const {
  std::optional<int64_t> Value = evaluate(
      [&](StringRef Macro) { return archMacroValue(Macro, Target); }, Query);
  return Value ? std::optional(*Value != 0) : std::nullopt;
}

} // namespace cudalint
