// Follows a device's compute capability from the query to NVRTC's flags. A
// branch that compares it with a constant bounds it on one path. Whatever else
// may limit it counts for all paths.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

bool Interpreter::callQuery(const CallSyntax &Call, State &S) {
  Query Asked = queryNamed(spelledName(Call.Callee, AST));
  Exprs Arguments = Call.Arguments;
  AsksForSupportedArchs |= Asked == Query::SupportedArchs;
  Term Answer{.Kind = Term::Output, .Origin = Call.Whole};
  size_t Outputs = 1;
  if (Asked == Query::Attribute && Arguments.size() == 3) {
    Answer.IsCapability = read(Arguments[1], S).asNumber() == MajorAttribute ||
                          namesMajorAttribute(spelledName(Arguments[1], AST));
  } else if (Asked == Query::Capability && Arguments.size() == 3) {
    Answer.IsCapability = true;
    Outputs = 2;
  } else if (Asked == Query::NvrtcVersion && Arguments.size() == 2) {
    Answer.DependsOnNvrtcVersion = true;
    Outputs = 2;
  } else if (Asked != Query::Properties || Arguments.size() != 2) {
    return false;
  }
  Exprs Written = Arguments.take_front(Outputs);
  if (!llvm::all_of(Written, [](const Expr *Argument) {
        return Argument->getType()->isPointerType();
      }))
    return false;
  for (const Expr *Argument : Written) {
    const Place *To = World.pointee(read(Argument, S));
    if (Answer.IsCapability && To->Decl)
      Holders.insert(To->Decl);
    S.store(To, Value::symbol(World.make(Answer)));
    Answer.IsCapability = false; // The minor version comes second.
  }
  bindResult(Call.Whole, output(Call.Whole), S);
  return true;
}

static bool isCapability(const Value &V) {
  return V.Sym && V.Sym->IsCapability;
}

static bool spellsCapability(const Term *Text, const State &S) {
  return llvm::any_of(spell(Text, S), std::mem_fn(&Spelling::Capability));
}

/// The capability itself, or a comparison of it.
static bool isAboutCapability(const Term *Number) {
  while (Number->Kind == Term::Not)
    Number = Number->Operands[0];
  return Number->IsCapability ||
         (Number->Kind == Term::Operation &&
          llvm::any_of(Number->Operands, std::mem_fn(&Term::IsCapability)));
}

bool Interpreter::holdsCapability(const Value &V, const State &S,
                                  unsigned Depth) {
  if (V.Sym)
    return isAboutCapability(V.Sym);
  if (!V.Target || Depth == 0)
    return false;
  const Place *Object = V.Target;
  if (!Object->Type.isNull() &&
      nameOf(Object->Type.getNonReferenceType()->getAsRecordDecl()) ==
          "cudaDeviceProp")
    return true;
  return holdsCapability(S.Cells.lookup(Object), S, Depth - 1) ||
         llvm::any_of(Object->Parts, [&](const Place *Part) {
           return holdsCapability(S.Cells.lookup(Part), S, Depth - 1);
         });
}

/// Whether a function has left the capability where the next one can find it.
bool Interpreter::keepsCapability(const State &S) {
  if (!Overview.compiles())
    return false;
  bool Keeps = S.IsCapabilityBounded;
  for (const auto &[Where, V] : S.Cells) {
    if (Where->root()->Owner || !V.Sym ||
        !(isCapability(V) || spellsCapability(V.Sym, S)))
      continue;
    Keeps = true;
    const Place *Named = Where;
    while (!Named->Decl && Named->Parent)
      Named = Named->Parent;
    if (Named->Decl)
      Keepers.insert(Named->Decl);
  }
  return Keeps;
}

void Interpreter::loseTrackOf(const Value &Number) {
  MayLimitCapability |= isCapability(Number);
}

static bool isTestOfCapability(const Value &V) {
  const Term *Test = V.Sym;
  while (Test && Test->Kind == Term::Not)
    Test = Test->Operands[0];
  return Test && Test->Kind == Term::Operation &&
         (Test->Number == BO_EQ || Test->Number == BO_LT) &&
         isAboutCapability(Test);
}

void Interpreter::noteOperation(BinaryOperatorKind Opcode, const Value &Left,
                                const Value &Right) {
  // As in `known |= each == capability`.
  MayLimitCapability |= isTestOfCapability(Left) || isTestOfCapability(Right);
  if (isCapability(Left) == isCapability(Right))
    return;
  if (Opcode == BO_EQ || Opcode == BO_LT)
    MayLimitCapability |=
        Left.Kind != Value::Number && Right.Kind != Value::Number;
  else
    MayLimitCapability |= Opcode == BO_Sub || Opcode == BO_And ||
                          (Opcode == BO_Shl && isCapability(Right));
}

static bool onlyPrints(const CallSyntax &Call) {
  const auto *Shift = dyn_cast<BinaryOperator>(Call.Whole);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  return (Shift && Shift->getOpcode() == BO_Shl) ||
         (Operator && Operator->getOperator() == OO_LessLess) ||
         llvm::any_of(Call.Arguments, [](const Expr *Argument) {
           const auto *Text =
               dyn_cast<StringLiteral>(Argument->IgnoreUnlessSpelledInSource());
           return Text && (Text->getBytes().contains('%') ||
                           Text->getBytes().contains("{}"));
         });
}

/// Whether a call may decide if a text names a supported architecture.
static bool judgesText(const CallSyntax &Call, StringRef Name) {
  if (Call.Object && isString(Call.Object->getType()))
    return Name == "compare";
  QualType Result = Call.Whole->getType();
  return (!Result.isNull() && Result->isBooleanType()) ||
         isOneOf(Name, {"find", "count", "strcmp", "stoi", "atoi", "strtol"}) ||
         llvm::any_of(
             ArrayRef<StringRef>{"check", "support", "valid", "require",
                                 "assert", "ensure", "verify"},
             [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

/// Code that is not entered may refuse a capability that it is given.
void Interpreter::noteCapabilityGiven(const CallSyntax &Call, State &S) {
  if (Holders.empty() || MayLimitCapability || !Overview.compiles())
    return;
  StringRef Name = Call.Callee ? spelledName(Call.Callee, AST) : "";
  // These limit only their result.
  if (isLibrary(Call.Function) && isOneOf(Name, {"min", "max", "clamp"}))
    return;
  // A map by name is most often a cache of modules.
  bool Judges = judgesText(Call, Name) &&
                !(Call.Object &&
                  standardClassName(Call.Object->getType()).ends_with("map"));
  bool Prints = onlyPrints(Call);
  auto Operands = Call.Arguments;
  if (Call.Object)
    Operands.push_back(Call.Object);
  for (const Expr *Operand : Operands) {
    Value V = read(Operand, S);
    if (Prints)
      MayLimitCapability |= isTestOfCapability(V);
    else
      MayLimitCapability |= holdsCapability(V, S) ||
                            (Judges && spellsCapability(textOf(Operand, S), S));
  }
}

/// Drops the name of the architecture option, and what separates it from its
/// value.
static bool consumeArchOption(StringRef &Flag) {
  if (!Flag.consume_front("-arch") && !Flag.consume_front("--gpu-architecture"))
    return false;
  Flag = Flag.ltrim("= ");
  return true;
}

static Spellings archsIn(Spellings Flags) {
  // The option and its value may also be two flags.
  bool IsSplit = llvm::any_of(Flags, [](const Spelling &Flag) {
    StringRef Text = Flag.Text;
    return consumeArchOption(Text) && Text.empty();
  });
  Spellings Archs;
  for (Spelling &Flag : Flags) {
    StringRef Text = Flag.Text;
    if (consumeArchOption(Text) ? Text.empty()
                                : !IsSplit || !(Text.starts_with("sm_") ||
                                                Text.starts_with("compute_")))
      continue;
    Flag.Text = Text.str();
    Archs.push_back(std::move(Flag));
  }
  return Archs;
}

void Interpreter::readArchFlags(Step &At, Arrival &Seen, State &S) {
  std::optional<int64_t> Count =
      read(At.Arguments[At.Entry->Count], S).asNumber();
  const Place *First = World.pointee(read(At.Arguments[At.Entry->Keys], S));
  Spellings Flags;
  auto Add = [&](const Place *Flag) {
    Value Pointer = S.load(Flag);
    Spellings Ways = spell(World.termOf(Pointer), S);
    // Equal literals share a term, which names only the first of them.
    if (Pointer.Target && Pointer.Source &&
        isa<StringLiteral>(Pointer.Source->IgnoreParenCasts()))
      for (Spelling &Way : Ways)
        Way.FirstDigit = Pointer.Source;
    llvm::append_range(Flags, Ways);
  };
  if (Count && *Count <= MaxTrackedLength) {
    for (int64_t Index = 0; Index < *Count; ++Index)
      Add(World.offset(First, Index));
  } else {
    Add(First);
    for (const Place *Part : llvm::to_vector(First->buffer()->Parts))
      if (Part->Kind == Place::Element && Part->Index > First->Index &&
          S.Cells.contains(Part))
        Add(Part);
  }
  Seen.Archs = archsIn(std::move(Flags));
  Seen.IsCapabilityBounded = S.IsCapabilityBounded;

  Step *Failed = std::exchange(S.FailedCompile, nullptr);
  if (!Failed)
    return;
  auto WasTried = [&](const Spelling &Arch) {
    return llvm::any_of(Failed->Arrivals, [&](const Arrival &Earlier) {
      return llvm::any_of(Earlier.Archs, [&](const Spelling &Tried) {
        return Tried.Text == Arch.Text;
      });
    });
  };
  Failed->IsRetriedWithOtherArch |= llvm::none_of(Seen.Archs, WasTried);
  // Without a count, the model cannot see that a flag has been dropped.
  MayLimitCapability |= !Count && Failed->Call != At.Call;
}

/// A function that calls itself after a failure does so to try something else.
void Interpreter::noteRecursion(const FunctionDecl *Function, const State &S) {
  if (!S.FailedCompile || !Function)
    return;
  for (const Context *Where = Current.Where; Where; Where = Where->Caller)
    S.FailedCompile->IsRetriedWithOtherArch |=
        declaresSameEntity(Where->Function, Function);
}

void Interpreter::concludeCapability() {
  for (const Body *Code : Entered) {
    for (StringRef Name : Code->UnseenNames.keys())
      AsksForSupportedArchs |= queryNamed(Name) == Query::SupportedArchs;
    if (Code->HasErrors)
      for (const ValueDecl *Holder : Holders)
        MayLimitCapability |= Code->UnseenNames.contains(nameOf(Holder));
  }
  // A function that has not run here may run first in the program.
  for (const ValueDecl *Keeper : Keepers)
    for (const Decl *Controller : Overview.controllersOf(Keeper))
      MayLimitCapability |=
          !Entered.contains(Bodies.get(Controller, Controller->getBody()));
  for (const auto &Known : Met) {
    Step &Each = *Known.second;
    Each.MayLimitCapability = MayLimitCapability || Spent >= Budget;
    Each.TestsNvrtcVersion = TestsNvrtcVersion;
    Each.AsksForSupportedArchs = AsksForSupportedArchs;
  }
}

} // namespace cudalint::jit
