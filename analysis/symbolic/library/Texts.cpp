// The functions that put texts together: strings, streams, the printf family
// and the formatting libraries.
#include "analysis/symbolic/library/Library.h"

using namespace clang;

namespace cudalint::symbolic {

static Pieces format(Exprs FormatAndArguments, char Opener, State &S) {
  if (FormatAndArguments.empty())
    return {};
  const Expr *Written = FormatAndArguments[0];
  // A checked format string is built at compile time, where the CFG is blind.
  if (const StringLiteral *Text = literalIn(Written))
    Written = Text;
  const Term *Format = textOf(Written, S);
  while (Format->Pieces.size() == 1)
    Format = Format->Pieces[0];
  if (Format->Kind != Term::Literal)
    return {};
  Exprs Arguments = FormatAndArguments.drop_front();
  Pieces Result;
  for (StringRef Rest = Format->Chars; !Rest.empty();) {
    StringRef Plain = Rest.take_until([&](char C) { return C == Opener; });
    Result.push_back(S.World->make(
        {.Kind = Term::Literal, .Origin = Format->Origin, .Chars = Plain}));
    if (Plain.size() == Rest.size())
      break;
    Rest = Rest.drop_front(Plain.size() + 1);
    Rest = Rest.ltrim(Opener == '%' ? "hlzj" : ":d");
    if (Arguments.empty() || Rest.empty() ||
        !StringRef(Opener == '%' ? "diusc" : "}").contains(Rest.front())) {
      Result.push_back(S.unknown().Sym);
      break;
    }
    const Expr *Argument = Arguments.consume_front();
    Result.push_back(Rest.front() == 'c' ? characterOf(Argument, S)
                                         : textOf(Argument, S));
    Rest = Rest.drop_front();
  }
  return Result;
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
  QualType First = Call.Object ? objectType(All[0]) : All[0]->getType();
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

Pieces composeText(const CallSyntax &Call, State &S) {
  auto All = Call.operands();
  llvm::erase_if(All, llvm::IsaPred<CXXDefaultArgExpr>);
  if (All.empty()) {
    bool IsNewStream =
        isa<CXXConstructExpr>(Call.Whole) && isStream(Call.Whole->getType());
    return IsNewStream ? Pieces{S.termOf(Value::number(0))} : Pieces();
  }
  StringRef Name = nameOf(Call.Function);
  Pieces Result;
  auto AddAll = [&](Exprs Operands) {
    for (const Expr *Operand : Operands)
      Result.push_back(Operand == Call.Object ? S.termIn(objectOf(Operand, S))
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
    const Place *To = pointeeOf(All[0], S);
    if (!Result.empty() && To->Kind == Place::Element && To->Index != 0)
      Result.insert(Result.begin(), S.termIn(To->buffer()));
  } else if (concatenates(Call, All)) {
    AddAll(All);
  } else if (Name == "insert" && All.size() == 3 &&
             isString(All[0]->getType()) && numberOf(All[1], S) == 0) {
    AddAll({All[2], All[0]});
  } else if (Name == "strncat" && All.size() == 3) {
    AddAll(Exprs(All).drop_back());
  } else if (isOneOf(Name, {"strcpy", "strncpy"}) && All.size() > 1) {
    if (pointeeOf(All[0], S)->Index == 0)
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

} // namespace cudalint::symbolic
