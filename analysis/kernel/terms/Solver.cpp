#include "analysis/kernel/terms/Solver.h"

#include <z3.h>

namespace cudalint::kernel {

/// In Z3's own steps, which repeat from run to run.
constexpr unsigned StepsOfQuestion = 20'000;
/// For one pass.
constexpr unsigned MaxQuestions = 160;

constexpr int64_t MaxValue = 1 << 20;

struct Solver::Z3 {
  Z3_context C;
  llvm::DenseMap<const Term *, Z3_ast> Known;
  unsigned Questions = 0;

  Z3() {
    Z3_config Config = Z3_mk_config();
    C = Z3_mk_context(Config);
    Z3_del_config(Config);
    Z3_set_error_handler(C, nullptr);
  }
  Z3(const Z3 &) = delete;
  ~Z3() { Z3_del_context(C); }

  Z3_ast number(int64_t Value) {
    return Z3_mk_int64(C, Value, Z3_mk_int_sort(C));
  }
  Z3_ast bit(Z3_ast Test) { return Z3_mk_ite(C, Test, number(1), number(0)); }
  Z3_ast apply(decltype(Z3_mk_add) Make, Z3_ast L, Z3_ast R) {
    return Make(C, 2, std::array{L, R}.data());
  }
  Z3_ast numberOf(const Term *T) {
    return T->Type == Bool ? bit(of(T)) : of(T);
  }

  Z3_ast of(const Term *T) {
    if (Z3_ast Found = Known.lookup(T))
      return Found;
    Z3_ast Made = translate(T);
    return Known[T] = Made;
  }

  /// Integers do not wrap here, and most operations on bits are left open. Z3
  /// does not count the steps that it takes to multiply vectors of bits.
  Z3_ast translate(const Term *T) {
    bool IsBool = T->Type == Bool;
    auto Open = [&] {
      return Z3_mk_const(C, Z3_mk_int_symbol(C, T->Serial),
                         IsBool ? Z3_mk_bool_sort(C) : Z3_mk_int_sort(C));
    };
    if (T->IsConstant)
      return !IsBool    ? number(T->Value)
             : T->Value ? Z3_mk_true(C)
                        : Z3_mk_false(C);
    if (T->Kind <= Op::BlockIdx)
      return Open();
    if (T->Kind <= Op::Convert)
      return numberOf(T->A);
    if (T->Kind == Op::Not)
      return Z3_mk_not(C, of(T->A));
    if (T->Kind == Op::Select)
      return Z3_mk_ite(C, of(T->A), of(T->B), of(T->C));
    if (T->Kind == Op::Both || T->Kind == Op::Either)
      return apply(T->Kind == Op::Both ? Z3_mk_and : Z3_mk_or, of(T->A),
                   of(T->B));
    Z3_ast L = numberOf(T->A), R = numberOf(T->B);
    uint64_t Fixed = T->B->IsConstant ? T->B->Value : -1;
    switch (T->Kind) {
    case Op::Add:
      return apply(Z3_mk_add, L, R);
    case Op::Sub:
      return apply(Z3_mk_sub, L, R);
    case Op::Mul:
      return apply(Z3_mk_mul, L, R);
    case Op::Div:
      return Z3_mk_div(C, L, R);
    case Op::Rem:
      return Z3_mk_mod(C, L, R);
    case Op::Shl:
      return Fixed < 63 ? apply(Z3_mk_mul, L, number(int64_t(1) << Fixed))
                        : Open();
    case Op::Shr:
      return Fixed < 63 ? Z3_mk_div(C, L, number(int64_t(1) << Fixed)) : Open();
    case Op::And:
      return std::has_single_bit(Fixed + 1) ? Z3_mk_mod(C, L, number(Fixed + 1))
                                            : Open();
    case Op::Min:
      return Z3_mk_ite(C, Z3_mk_lt(C, L, R), L, R);
    case Op::Max:
      return Z3_mk_ite(C, Z3_mk_lt(C, L, R), R, L);
    case Op::Less:
      return Z3_mk_lt(C, L, R);
    case Op::Equal:
      return Z3_mk_eq(C, L, R);
    default:
      return Open();
    }
  }

  Z3_lbool check(const Conditions &All, llvm::ArrayRef<const Term *> Free,
                 int Least, std::vector<int64_t> &Values) {
    Z3_solver Question = Z3_mk_simple_solver(C);
    Z3_solver_inc_ref(C, Question);
    Z3_params Limits = Z3_mk_params(C);
    Z3_params_inc_ref(C, Limits);
    Z3_params_set_uint(C, Limits, Z3_mk_string_symbol(C, "rlimit"),
                       StepsOfQuestion);
    // The newer solver for arithmetic does not keep to that limit.
    Z3_params_set_uint(C, Limits, Z3_mk_string_symbol(C, "arith.solver"), 2);
    Z3_solver_set_params(C, Question, Limits);
    Z3_params_dec_ref(C, Limits);
    for (const Term *Condition : All)
      Z3_solver_assert(C, Question, of(Condition));
    for (const Term *Variable : Free)
      Z3_solver_assert(
          C, Question,
          apply(Z3_mk_and,
                Z3_mk_ge(C, numberOf(Variable),
                         number(Variable->Kind == Op::Input ? Least : 0)),
                Z3_mk_le(C, numberOf(Variable), number(MaxValue))));
    Z3_lbool Answer = Z3_solver_check(C, Question);
    if (Answer == Z3_L_TRUE) {
      Z3_model Model = Z3_solver_get_model(C, Question);
      Z3_model_inc_ref(C, Model);
      for (const Term *Variable : Free) {
        Z3_ast Value = nullptr;
        Z3_model_eval(C, Model, numberOf(Variable), true, &Value);
        Z3_get_numeral_int64(C, Value, &Values.emplace_back());
      }
      Z3_model_dec_ref(C, Model);
    }
    Z3_solver_dec_ref(C, Question);
    return Answer;
  }
};

Solver::Solver() = default;
Solver::~Solver() = default;

std::string Solver::version() { return Z3_get_full_version(); }

bool Solver::askZ3(const Conditions &Related, llvm::ArrayRef<const Term *> Free,
                   Sample &Values) {
  auto Known = Answers.find(Related);
  if (Known == Answers.end()) {
    if (!Backend)
      Backend = std::make_unique<Z3>();
    std::vector<int64_t> Found;
    Z3_lbool Answer = Z3_L_UNDEF;
    // An empty input makes a poor witness.
    for (int Least : {1, 0})
      if (Answer != Z3_L_TRUE && ++Backend->Questions <= MaxQuestions)
        Answer = Backend->check(Related, Free, Least, Found);
    Known = Answers.try_emplace(Related).first;
    if (Answer != Z3_L_FALSE)
      Known->second = std::move(Found);
  }
  IsUnsure = Known->second.has_value();
  if (!Known->second)
    return false;
  for (auto [Variable, Value] : llvm::zip(Free, *Known->second))
    Values.choose(Variable, Value);
  return llvm::all_of(Related,
                      [&](const Term *T) { return Values.evaluate(T) == 1; });
}

Variables variablesOf(const Term *Condition) {
  Variables Found;
  forEachPart(Condition, [&](const Term *Part) {
    if (!Part->IsConstant && Part->Kind <= Op::BlockIdx)
      Found.insert(Part);
    return !Part->IsConstant;
  });
  return Found;
}

Conditions relatedTo(Variables &Free, const Conditions &All) {
  std::vector<Variables> Theirs(All.size());
  llvm::transform(All, Theirs.begin(), variablesOf);
  Conditions Related;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (auto [Condition, Its] : llvm::zip(All, Theirs))
      if (llvm::any_of(Its, [&](const Term *T) { return Free.contains(T); })) {
        Related.push_back(Condition);
        Grew |= Free.set_union(std::exchange(Its, {}));
      }
  return Related;
}

/// Changes one variable so that \p Broken holds, and nothing that held fails.
static bool repair(const Term *Broken, const Conditions &All, Sample &Values) {
  int64_t Usual = Values.Usual;
  llvm::SmallSetVector<int64_t, 32> Choices;
  Choices.insert_range(std::array{2 * Usual, Usual / 2, 8 * Usual});
  forEachPart(Broken, [&](const Term *Part) {
    if (int64_t Value = Values.evaluate(Part).value_or(0);
        Value > 1 && Choices.size() < 16)
      Choices.insert_range(std::array{Value, Value + 1, Value - 1});
    return !Part->IsConstant;
  });
  Choices.insert_range(std::array{128, 64, 32, 16, 8, 4, 2, 1, 0});
  for (const Term *Variable : variablesOf(Broken)) {
    Sample Changed = Values;
    for (int64_t Choice : Choices) {
      Changed.choose(Variable, Choice);
      if (Changed.evaluate(Variable) >= 0 && Changed.evaluate(Broken) == 1 &&
          llvm::all_of(All, [&](const Term *T) {
            return Changed.evaluate(T) == 1 || Values.evaluate(T) != 1;
          })) {
        Values = std::move(Changed);
        return true;
      }
    }
  }
  return false;
}

std::optional<Sample> Solver::satisfy(const Conditions &All, Sample Start) {
  IsUnsure = false;
  llvm::SetVector<const Term *, Conditions> Distinct;
  for (const Term *Condition : All)
    Distinct.insert_range(conjunctsOf(Condition));
  Conditions Parts = Distinct.takeVector();
  if (llvm::any_of(Parts, [](const Term *Part) {
        return Part->dependsOn(Inexact) || Part->is(0);
      }))
    return std::nullopt;
  for (const Term *Part : Parts) {
    if (Start.evaluate(Part) == 1 || repair(Part, Parts, Start))
      continue;
    Variables Free = variablesOf(Part);
    Conditions Related = relatedTo(Free, Parts);
    if (!askZ3(Related, Free.getArrayRef(), Start))
      return std::nullopt;
  }
  return Start;
}

} // namespace cudalint::kernel
