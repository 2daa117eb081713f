#include "tool/passes/coverage/Fallbacks.h"

#include "analysis/NameGuesses.h"
#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "analysis/toolkit/ApiKeys.h"
#include "tool/passes/SkippedTokens.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint {

static bool hasUsersType(const Pass &P, ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return hasUsersType(P, Argument.getPackAsArray());
    if (Argument.getKind() != TemplateArgument::Type)
      return Argument.getKind() != TemplateArgument::Integral;
    QualType Type = Argument.getAsType().getNonReferenceType();
    while (Type->isPointerType())
      Type = Type->getPointeeType();
    const auto *Class = Type->getAsCXXRecordDecl();
    const auto *Instance =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
    return Class
               ? !isInToolkit(*Class, P.settings().Kit) || Class->isLambda() ||
                     (Instance &&
                      hasUsersType(P, Instance->getTemplateArgs().asArray()))
               : !Type->isScalarType() && !Type->isVoidType();
  });
}

bool Fallbacks::isInterchangeable(const FunctionDecl &Definition) {
  QualType Result = Definition.getReturnType();
  // Without a result, a branch that does less may leave a kernel empty.
  if (Result->isVoidType() && !isa<CXXConstructorDecl>(Definition))
    return false;
  if (isInToolkit(Definition, P.settings().Kit)) {
    const auto *Own = Definition.getTemplateSpecializationArgs();
    if (Own && hasUsersType(P, Own->asArray()))
      return false;
    for (const DeclContext *Outer = Definition.getParent();
         !Outer->isFileContext(); Outer = Outer->getParent())
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Outer);
          isa<FunctionDecl>(Outer) ||
          (Class && hasUsersType(P, Class->getTemplateArgs().asArray())))
        return false;
    return isPlain(Definition);
  }
  // An integer may become an index or a size, and a pointer may be followed.
  auto IsFloating = [](const ParmVarDecl *Parameter) {
    return Parameter->getType().getNonReferenceType()->isFloatingType();
  };
  auto IsValue = [](const ParmVarDecl *Parameter) {
    QualType Type = Parameter->getType(), Inner = Type.getNonReferenceType();
    return !Inner->isPointerType() && !Inner->isArrayType() &&
           (!Type->isReferenceType() || Inner.isConstQualified());
  };
  return !Definition.getTemplateInstantiationPattern() &&
         (isa<CXXConstructorDecl>(Definition)
              ? llvm::any_of(Definition.parameters(), IsFloating)
              : Result->isFloatingType()) &&
         llvm::all_of(Definition.parameters(), IsValue) && isPlain(Definition);
}

bool Fallbacks::isPlain(const FunctionDecl &Function) {
  const FunctionDecl *Written = Function.getTemplateInstantiationPattern();
  if (!(Written ? Written : &Function)->hasBody(Written))
    return !P.isUserCode(Function.getLocation());
  if (auto [Known, IsNew] = Verdicts.try_emplace(Written, true); !IsNew)
    return Known->second;
  CharSourceRange Text = P.sources().getExpansionRange(
      SourceRange(Written->getLocation(), Written->getEndLoc()));
  std::vector<Token> Tokens;
  SkippedTokens Raw(PP, Text.getBegin(), Text.getEnd());
  for (Raw.InDirective = -1; Raw.next();) {
    if (Raw.Current.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Raw.Current);
    // Of a directive, only the keyword tells anything.
    if (Raw.InDirective < 0 || Raw.InDirective == 1)
      Tokens.push_back(Raw.Current);
  }
  bool IsPlain =
      !P.isUserCode(Written->getLocation()) &&
      arePlain(Tokens, *Written, isInToolkit(*Written, P.settings().Kit));
  return Verdicts[Written] = IsPlain;
}

/// In all of its definitions that were read, as headers undefine their own.
bool Fallbacks::isPlainMacro(const IdentifierInfo &Name,
                             const FunctionDecl &Holder) {
  if (auto [Known, IsNew] = Verdicts.try_emplace(&Name, true); !IsNew)
    return Known->second;
  bool IsPlain = true;
  for (const MacroDirective *Each = PP.getLocalMacroDirectiveHistory(&Name);
       Each && IsPlain; Each = Each->getPrevious())
    if (const auto *Defined = dyn_cast<DefMacroDirective>(Each))
      // Another library's macro may have a definition that was not read.
      IsPlain =
          P.settings().Kit.hasHeader(P.locate(Each->getLocation()).Path) &&
          arePlain(Defined->getInfo()->tokens(), Holder, true);
  return Verdicts[&Name] = IsPlain;
}

bool Fallbacks::arePlain(ArrayRef<Token> Tokens, const FunctionDecl &Holder,
                         bool IsToolkits) {
  // A name is looked for around the function, and in all that has been named.
  SmallVector<const DeclContext *> Scopes;
  for (const DeclContext *Outer = Holder.getParent(); Outer;
       Outer = Outer->getParent())
    if (Outer->isLookupContext() && !Outer->isTransparentContext())
      Scopes.push_back(Outer);
  for (auto [Index, Next] : llvm::enumerate(Tokens)) {
    if (Next.is(tok::string_literal) && Next.getLiteralData() &&
        guess::turnsDown({Next.getLiteralData(), Next.getLength()}))
      return false;
    const IdentifierInfo *Name =
        Next.isLiteral() ? nullptr : Next.getIdentifierInfo();
    if (!Name)
      continue;
    if (guess::turnsDown(Name->getName()) ||
        (Name->hadMacroDefinition() && !isPlainMacro(*Name, Holder)) ||
        (!IsToolkits &&
         (Next.isOneOf(tok::kw_asm, tok::kw_try, tok::kw_new, tok::kw_static,
                       tok::kw_typeid, tok::kw_dynamic_cast) ||
          (Index && Tokens[Index - 1].isOneOf(tok::period, tok::arrow) &&
           Index + 1 < Tokens.size() && Tokens[Index + 1].is(tok::l_paren)))))
      return false;
    for (size_t I = 0; I < Scopes.size(); ++I)
      for (const NamedDecl *Found : Scopes[I]->lookup(Name)) {
        const Decl *Named = Found->getUnderlyingDecl();
        const auto *Variable = dyn_cast<VarDecl>(Named);
        const FunctionDecl *Callee = Named->getAsFunction();
        if (const auto *Inner = dyn_cast<DeclContext>(Named);
            isa<NamespaceDecl, RecordDecl>(Named) &&
            !llvm::is_contained(Scopes, Inner))
          Scopes.push_back(Inner);
        if (Callee && executionSpace(*Callee) != ExecutionSpace::Host
                ? !isPlain(*Callee)
                : !IsToolkits &&
                      (Callee || (Variable && !Variable->isConstexpr())))
          return false;
      }
  }
  return true;
}

} // namespace cudalint
