// Finds the numbers that a condition compares its open macros with.
#include "tool/passes/Condition.h"

#include "clang/Basic/OperatorPrecedence.h"

using namespace clang;

namespace cudalint {

using Term = Condition::Term;

/// Reads `MACRO [/ N] op N` or `N op MACRO [/ N]` around the macro at \p At. No
/// operator beside them may bind more tightly. Op is kept for the first form.
static std::optional<Threshold> thresholdAt(ArrayRef<Term> Terms, size_t At) {
  auto Punctuator = [&](size_t I) {
    return I < Terms.size() ? Terms[I].Punctuator : tok::unknown;
  };
  auto Level = [&](size_t I) {
    return getBinOpPrecedence(Punctuator(I), true, true);
  };
  auto IsNumber = [&](size_t I) {
    return I < Terms.size() && Terms[I].What == Term::Number;
  };
  size_t First = At, Last = At;
  int64_t Divisor = 1;
  while (true) {
    if (Punctuator(First - 1) == tok::l_paren &&
        Punctuator(Last + 1) == tok::r_paren) {
      --First;
      ++Last;
    } else if (Punctuator(Last + 1) == tok::slash && IsNumber(Last + 2) &&
               Divisor == 1 &&
               llvm::is_contained({10, 100}, Terms[Last + 2].Value)) {
      Last += 2;
      Divisor = Terms[Last].Value;
    } else {
      break;
    }
  }
  for (auto [Operator, Step, Behind] :
       {std::tuple(Last + 1, 1, First - 1), {First - 1, -1, Last + 1}}) {
    size_t Number = Operator + Step, Depth = 0;
    for (; Punctuator(Number) == (Step > 0 ? tok::l_paren : tok::r_paren);
         Number += Step)
      ++Depth;
    bool StandsAlone = true;
    for (size_t I = 1; I <= Depth; ++I)
      StandsAlone &= Punctuator(Number + Step * I) ==
                     (Step > 0 ? tok::r_paren : tok::l_paren);
    if ((Level(Operator) == prec::Relational ||
         Level(Operator) == prec::Equality) &&
        IsNumber(Number) && Level(Behind) < prec::Equality && StandsAlone &&
        Level(Number + Step * (Depth + 1)) < prec::Equality &&
        Terms[Number].Value < std::numeric_limits<int>::max())
      return Threshold{
          Terms[At].Macro,     Step > 0 ? Punctuator(Operator) : tok::unknown,
          Terms[Number].Value, Divisor,
          Terms[At].Loc,       Terms[Number].Loc};
  }
  return std::nullopt;
}

std::vector<Threshold> Condition::thresholds() const {
  std::vector<Threshold> Found;
  for (auto [At, Word] : llvm::enumerate(Terms))
    if (Word.What == Term::OpenValue)
      if (std::optional<Threshold> Limit = thresholdAt(Terms, At))
        Found.push_back(*Limit);
  return Found;
}

ArchTest Condition::describe() const {
  ArchTest Test;
  for (const Term &Word : Terms) {
    if (!Word.Undefined.empty())
      Test.Undefined.push_back({Word.Undefined.str(), Word.Loc});
    Test.Compares |=
        Word.Macro != "__CUDA_ARCH__" && Word.Macro.starts_with("__CUDA_ARCH_");
  }
  for (const Threshold &Limit : thresholds())
    if (Limit.Macro == "__CUDA_ARCH__") {
      Test.Thresholds.push_back(Limit);
      Test.Compares |= Limit.Value > 1;
    }
  return Test;
}

} // namespace cudalint
