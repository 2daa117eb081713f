// The functions that put texts together: strings, streams, the printf family
// and the formatting libraries.
#include "analysis/jit/Interpreter.h"

#include <numeric>

using namespace clang;

namespace cudalint::jit {

/// The term of a character, by its code.
static Term character(const Value &Code, const Expr *Origin) {
  static constexpr auto Ascii = [] {
    std::array<char, 128> All{};
    std::iota(All.begin(), All.end(), 0);
    return All;
  }();
  if (Code.Kind != Value::Number || Code.Int < 0 ||
      Code.Int >= std::ssize(Ascii))
    return {};
  return {.Kind = Term::Literal,
          .Origin = Origin,
          .Chars = StringRef(&Ascii[Code.Int], 1)};
}

const Term *Interpreter::textOf(const Expr *E, State &S) {
  Value V = read(E, S);
  QualType Type = E->getType();
  if (Type->isCharType())
    return World.make(character(V, E));
  if (Type->isIntegerType())
    return World.make(
        {.Kind = Term::Digits, .Origin = E, .Operands = {World.termOf(V)}});
  const Term *Text = nullptr;
  if (V.Target && isAggregate(Type) && !Type->isArrayType())
    Text = World.termOf(S.load(V.Target));
  else if (V.Sym && !V.Sym->Pointee)
    Text = V.Sym;
  else if (V.Sym || V.Target)
    Text = textIn(World.pointee(V), S);
  // Equal literals share a term, which names only the first of them.
  if (const auto *Written = dyn_cast<StringLiteral>(E->IgnoreParenCasts()))
    Text = World.make({.Kind = Term::Literal,
                       .Origin = Written,
                       .Chars = Written->getBytes()});
  return Text ? Text : World.unknown().Sym;
}

/// The literal that a text consists of.
static const Term *soleLiteral(const Term *Text) {
  while (Text->Pieces.size() == 1)
    Text = Text->Pieces[0];
  return Text->Kind == Term::Literal ? Text : nullptr;
}

Interpreter::Pieces Interpreter::format(Exprs FormatAndArguments, char Opener,
                                        State &S) {
  if (FormatAndArguments.empty())
    return {};
  const Expr *Written = FormatAndArguments[0];
  // A checked format string is built at compile time, where the CFG is blind.
  if (const auto *Text =
          dyn_cast<StringLiteral>(Written->IgnoreUnlessSpelledInSource()))
    Written = Text;
  const Term *Format = soleLiteral(textOf(Written, S));
  if (!Format)
    return {};
  Exprs Arguments = FormatAndArguments.drop_front();
  Pieces Result;
  for (StringRef Rest = Format->Chars; !Rest.empty();) {
    StringRef Plain = Rest.take_until([&](char C) { return C == Opener; });
    Result.push_back(World.make(
        {.Kind = Term::Literal, .Origin = Format->Origin, .Chars = Plain}));
    if (Plain.size() == Rest.size())
      break;
    Rest = Rest.drop_front(Plain.size() + 1);
    Rest = Rest.ltrim(Opener == '%' ? "hlzj" : ":d");
    if (Arguments.empty() || Rest.empty() ||
        !StringRef(Opener == '%' ? "diusc" : "}").contains(Rest.front())) {
      Result.push_back(World.unknown().Sym);
      break;
    }
    const Expr *Argument = Arguments.consume_front();
    Result.push_back(Rest.front() == 'c'
                         ? World.make(character(read(Argument, S), Argument))
                         : textOf(Argument, S));
    Rest = Rest.drop_front();
  }
  return Result;
}

bool Interpreter::isFormatter(const FunctionDecl *Function) {
  StringRef Name = nameOf(Function);
  if (!isOneOf(Name, {"format", "sprintf", "StrFormat", "StrCat", "str"}) ||
      isa<CXXMethodDecl>(Function))
    return false;
  for (const DeclContext *Scope = Function->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      if (isOneOf(nameOf(Space), {"std", "fmt", "absl", "c10"}))
        return true;
  return false;
}

static bool isStream(QualType Type) {
  return standardClassName(Type).ends_with("stream");
}

static bool isStringOrView(QualType Type) {
  return standardClassName(Type).starts_with("basic_string") && !isStream(Type);
}

/// Whether a call's text is just that of its operands in a row.
static bool concatenates(const CallSyntax &Call, ArrayRef<const Expr *> All) {
  StringRef Name = nameOf(Call.Function);
  QualType First = All[0]->getType();
  if (First->isPointerType() && Call.Object)
    First = First->getPointeeType();
  switch (Call.Function->getOverloadedOperator()) {
  case OO_Plus:
    return isString(Call.Whole->getType());
  case OO_PlusEqual:
    return isString(First);
  case OO_LessLess:
    return isStream(First);
  default:
    break;
  }
  if (All.size() == 1)
    return isOneOf(Name, {"to_string", "strdup"}) ||
           (isStream(First) && Name == "str") ||
           (isStringOrView(First) && Name == "data") ||
           (isa<CXXConversionDecl, CXXConstructorDecl>(Call.Function) &&
            isStringOrView(Call.Whole->getType()) && !First->isIntegerType());
  return All.size() == 2 &&
         (Name == "strcat" ||
          (isString(First) && isOneOf(Name, {"append", "push_back"})));
}

Interpreter::Pieces Interpreter::composeText(const CallSyntax &Call, State &S) {
  llvm::SmallVector<const Expr *> All;
  if (Call.Object)
    All.push_back(Call.Object);
  for (const Expr *Argument : Call.Arguments)
    if (!isa<CXXDefaultArgExpr>(Argument))
      All.push_back(Argument);
  if (All.empty()) {
    bool IsNewStream =
        isa<CXXConstructExpr>(Call.Whole) && isStream(Call.Whole->getType());
    return IsNewStream ? Pieces{World.termOf(Value::number(0))} : Pieces();
  }
  StringRef Name = nameOf(Call.Function);
  Pieces Result;
  auto AddAll = [&](Exprs Operands) {
    for (const Expr *Operand : Operands)
      Result.push_back(Operand == Call.Object
                           ? World.termOf(S.load(objectOf(Operand, S)))
                           : textOf(Operand, S));
  };
  if (isFormatter(Call.Function)) {
    if (!isOneOf(Name, {"StrCat", "str"}))
      return format(All, Name == "format" ? '{' : '%', S);
    AddAll(All);
  } else if (isOneOf(Name, {"sprintf", "snprintf", "asprintf"}) &&
             All.size() > 1) {
    Result = format(Exprs(All).drop_front(Name == "snprintf" ? 2 : 1), '%', S);
    // Printing into the middle of a buffer continues its text.
    const Place *To = World.pointee(read(All[0], S));
    if (!Result.empty() && To->Kind == Place::Element && To->Index != 0)
      Result.insert(Result.begin(), World.termOf(S.load(To->buffer())));
  } else if (concatenates(Call, All)) {
    AddAll(All);
  } else if (Name == "insert" && All.size() == 3 &&
             isString(All[0]->getType()) && read(All[1], S).asNumber() == 0) {
    AddAll({All[2], All[0]});
  } else if (Name == "strncat" && All.size() == 3) {
    AddAll(Exprs(All).drop_back());
  } else if (isOneOf(Name, {"strcpy", "strncpy"}) && All.size() > 1) {
    if (World.pointee(read(All[0], S))->Index == 0)
      AddAll(All[1]);
  } else if (Call.Object && All.size() == 2 &&
             (isOneOf(Name, {"assign", "str"}) ||
              Call.Function->getOverloadedOperator() == OO_Equal) &&
             (isStringOrView(All[0]->getType()) ||
              isStream(All[0]->getType()))) {
    AddAll(All[1]);
  }
  return Result;
}

} // namespace cudalint::jit
