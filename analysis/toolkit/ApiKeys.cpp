#include "analysis/toolkit/ApiKeys.h"

#include "analysis/Pass.h"
#include "analysis/Syntax.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

std::string apiKey(const DeclContext &Scope, StringRef Name) {
  std::string Key = Name.str();
  for (const DeclContext *Outer = &Scope; Outer; Outer = Outer->getParent())
    if (StringRef Part = nameOf(dyn_cast<NamedDecl>(Outer));
        !Part.empty() && !Outer->isInlineNamespace() &&
        !Outer->isTransparentContext())
      Key.insert(0, Part.str() + "::");
  return Key;
}

bool isInToolkit(const Decl &Declaration, const Toolkit &Kit) {
  const SourceManager &Sources = Declaration.getASTContext().getSourceManager();
  SourceLocation Loc = Sources.getExpansionLoc(Declaration.getLocation());
  if (Loc.isInvalid() || !Sources.isInSystemHeader(Loc))
    return false;
  // The answer takes calls of the system, and is wanted for every name.
  thread_local std::map<std::pair<std::string, std::string>, bool> Known;
  std::string Path = pathOf(Sources, Sources.getFileID(Loc));
  auto [Entry, IsNew] = Known.try_emplace({Path, Kit.Root.string()});
  return IsNew ? Entry->second = Kit.hasHeader(Path) : Entry->second;
}

/// A struct that converts neither from nor to another type.
static bool isPlainStruct(const RecordDecl *Record) {
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
  return Record && (!Class || (Class->hasDefinition() &&
                               Class->getDefinition()->isCLike() &&
                               Class->isAggregate()));
}

static char letterOf(QualType Type) {
  Type = Type.getNonReferenceType();
  if (Type->isPointerType() || Type->isArrayType()) {
    const clang::Type *Target = Type->isArrayType()
                                    ? Type->getArrayElementTypeNoTypeQual()
                                    : Type->getPointeeType().getTypePtr();
    return Target->isPointerType()      ? 'Q'
           : Target->isDependentType()  ? 'P'
           : Target->isEnumeralType()   ? 'E'
           : Target->isArithmeticType() ? 'N'
           : Target->isRecordType()     ? 'R'
                                        : 'P';
  }
  return Type->isDependentType() || Type->isBooleanType() ? '_'
         : Type->isEnumeralType()                         ? 'e'
         : Type->isArithmeticType()                       ? 'n'
         : isPlainStruct(Type->getAsRecordDecl())         ? 'r'
                                                          : '_';
}

std::string shapeOf(const FunctionDecl &Function) {
  const FunctionDecl &Latest = *Function.getMostRecentDecl();
  std::string Shape = "(";
  for (auto [Index, Parameter] : llvm::enumerate(Latest.parameters())) {
    if (Parameter->isParameterPack())
      return Shape + ".)";
    if (Index == Latest.getMinRequiredArguments())
      Shape += '|';
    Shape += letterOf(Parameter->getType());
  }
  return Shape + (Latest.isVariadic() ? ".)" : ")");
}

static bool mayConvert(const Expr &Argument, char To, ASTContext &AST) {
  const Expr &Written = *Argument.IgnoreUnlessSpelledInSource();
  if (To == '_' || isa<InitListExpr>(Written) || Written.containsErrors() ||
      Written.getType().isNull())
    return true;
  char From = letterOf(Written.getType());
  if (From == '_' || From == To)
    return true;
  if (To == 'r' || From == 'r')
    return false;
  // C turns any scalar into any other, with a warning at most.
  if (!AST.getLangOpts().CPlusPlus)
    return true;
  if (llvm::isLower(To))
    return To == 'n' && From == 'e';
  if (llvm::isUpper(From))
    return To == 'P' || From == 'P';
  return Written.isNullPointerConstant(AST, Expr::NPC_ValueDependentIsNull);
}

bool mayAccept(StringRef Shape, ArrayRef<const Expr *> Arguments,
               ASTContext &AST) {
  Shape = Shape.trim("()");
  bool MayEnd = false;
  for (const Expr *Argument : Arguments) {
    if (isa<CXXDefaultArgExpr>(Argument))
      break;
    MayEnd |= Shape.consume_front("|");
    if (Shape == "." || isa<PackExpansionExpr>(Argument))
      return true;
    if (Shape.empty() || !mayConvert(*Argument, Shape.front(), AST))
      return false;
    Shape = Shape.drop_front();
  }
  return MayEnd || Shape.empty() || Shape == "." || Shape.starts_with("|");
}

} // namespace cudalint
