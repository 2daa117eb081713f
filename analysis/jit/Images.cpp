#include "analysis/jit/Images.h"

#include "analysis/jit/Syntax.h"

using namespace clang;

namespace cudalint::jit {

bool namesBinaryImage(StringRef Name) {
  return !Name.contains_insensitive("ptx") &&
         (Name.contains_insensitive("cubin") ||
          Name.contains_insensitive("fatbin") ||
          Name.contains_insensitive("fat_bin") ||
          Name.contains_insensitive("sass"));
}

ImageKind imageShownBy(StringRef Text) {
  if (Text.starts_with("\177ELF") || Text.ends_with("cubin") ||
      Text.ends_with("fatbin"))
    return ImageKind::Binary;
  if (Text.ends_with(".ptx") || Text.contains(".target sm_") ||
      (Text.contains(".version ") && Text.contains('\n')))
    return ImageKind::Ptx;
  return ImageKind::Unknown;
}

ImageKind imageShownBy(const ValueDecl *Decl) {
  // Tools such as bin2c and xxd embed images as arrays of unsigned numbers.
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  if (Variable && Variable->hasGlobalStorage() &&
      Decl->getType()->isArrayType()) {
    const Type *Element = Decl->getType()->getBaseElementTypeUnsafe();
    if (Element->isCharType())
      if (ImageKind Shown = imageShownBy(leadingBytes(Variable));
          Shown != ImageKind::Unknown)
        return Shown;
    if ((Element->isSpecificBuiltinType(BuiltinType::UChar) ||
         Element->isSpecificBuiltinType(BuiltinType::ULongLong)) &&
        !nameOf(Decl).contains_insensitive("ptx"))
      return ImageKind::Binary;
  }
  return namesBinaryImage(nameOf(Decl)) ? ImageKind::Binary
                                        : ImageKind::Unknown;
}

bool testsKindOfImage(const CallSyntax &Call, StringRef Name) {
  auto NamesKind = [](StringRef Text) {
    return Text.contains_insensitive("ptx") || namesBinaryImage(Text) ||
           Text.contains("ELF") || Text.contains(".version");
  };
  QualType Result = Call.Whole->getType();
  if (Result->isBooleanType() && Name.starts_with_insensitive("is") &&
      NamesKind(Name))
    return true;
  bool Compares =
      (Result->isBooleanType() && isa<CXXOperatorCallExpr>(Call.Whole)) ||
      Name == "find" || Name == "rfind" || Name == "compare" ||
      Name.ends_with("cmp") || Name.ends_with("strstr") ||
      Name.ends_with_insensitive("with") || Name == "contains";
  return Compares && llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
           const auto *Text =
               dyn_cast<StringLiteral>(Argument->IgnoreUnlessSpelledInSource());
           return Text && NamesKind(Text->getBytes());
         });
}

} // namespace cudalint::jit
