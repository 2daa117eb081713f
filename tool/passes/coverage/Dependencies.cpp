#include "tool/passes/coverage/Dependencies.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"

using namespace clang;

namespace cudalint {

void TextRanges::add(const SourceManager &Sources, SourceRange Range) {
  if (Range.isInvalid())
    return;
  Range = Sources.getExpansionRange(Range).getAsRange();
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  InFile[pathOf(Sources, File)].emplace(Begin,
                                        Sources.getFileOffset(Range.getEnd()));
}

bool TextRanges::overlaps(StringRef File, unsigned Begin, unsigned End) const {
  auto Ranges = InFile.find(File);
  return Ranges != InFile.end() &&
         llvm::any_of(Ranges->second, [&](const auto &Range) {
           return Range.first <= End && Begin <= Range.second;
         });
}

namespace {

bool isStandardAlone(const Decl &Named);

bool isStandardAlone(const TemplateArgument &Argument) {
  if (Argument.getKind() != TemplateArgument::Type)
    return Argument.getKind() == TemplateArgument::Integral;
  const Type *Inner = Argument.getAsType()
                          .getNonReferenceType()
                          ->getPointeeOrArrayElementType();
  return Inner->isBuiltinType() ||
         (Inner->getAsTagDecl() && isStandardAlone(*Inner->getAsTagDecl()));
}

/// Whether it is made of the C++ library and built-in types alone, as
/// std::string is. Those read alike for all targets, and have much to follow.
bool isStandardAlone(const Decl &Named) {
  if (Named.isTemplated() || isa<VarTemplateSpecializationDecl>(Named) ||
      !isOneOf(outermostNamespace(&Named), {"std", "__gnu_cxx"}))
    return false;
  for (const Decl *Part = &Named; !isa<NamespaceDecl>(Part);
       Part = cast<Decl>(Part->getDeclContext())) {
    const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Part);
    const auto *Function = dyn_cast<FunctionDecl>(Part);
    const TemplateArgumentList *Arguments =
        Class      ? &Class->getTemplateArgs()
        : Function ? Function->getTemplateSpecializationArgs()
                   : nullptr;
    if (Arguments && !llvm::all_of(Arguments->asArray(), [](auto &Argument) {
          return isStandardAlone(Argument);
        }))
      return false;
  }
  return true;
}

/// Follows names as they are written, since a canonical type or a value no
/// longer shows how it was chosen.
class Walker : public ConstDynamicRecursiveASTVisitor {
public:
  /// Leaves the templates that it meets to \p Chooser, if there is one.
  Walker(const Pass &P, Dependencies &Found, Walker *Chooser)
      : P(P), Found(Found), Chooser(Chooser) {}

  /// Follows what was traversed so far. What comes later is not the user's.
  void finish() {
    while (!Pending.empty())
      follow(*Pending.pop_back_val());
    FromUser = false;
    if (!Chooser)
      return;
    Chooser->finish();
    for (const CXXRecordDecl *Class : Classes)
      for (const Decl *Member : Class->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(Member);
            Named && Chooser->Probed.contains(Named->getDeclName()))
          note(Named->getLocation(), /*IsValue=*/false);
  }

private:
  bool need(const Decl *Named) {
    if (Chooser && isa_and_nonnull<TemplateDecl>(Named))
      return Chooser->need(Named);
    if (Named && Seen.insert(Named).second && !isStandardAlone(*Named))
      Pending.push_back(Named);
    return true;
  }

  void note(SourceRange Range, bool IsValue = true) {
    // Instantiations share their template's text.
    if (!Noted.insert(Range).second || P.isUserCode(Range.getBegin()))
      return;
    (Chooser ? Found.Used : Found.Choosing).add(P.sources(), Range);
    if (FromUser && IsValue)
      Found.OfUser.add(P.sources(), Range);
  }

  void follow(const Decl &Named) {
    for (const AlignedAttr *Alignment : Named.specific_attrs<AlignedAttr>())
      if (Alignment->isAlignmentExpr() && Alignment->getAlignmentExpr()) {
        note(Alignment->getAlignmentExpr()->getSourceRange());
        TraverseStmt(Alignment->getAlignmentExpr());
      }
    if (const auto *Template = dyn_cast<TemplateDecl>(&Named))
      return followTemplate(*Template);
    if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
      return followFunction(*Function);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Named))
      return followClass(*Class);
    if (const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(&Named))
      need(Instance->getSpecializedTemplate());
    note(Named.getSourceRange());
    if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
      TraverseType(Variable->getType());
      if (const Expr *Init = Variable->getAnyInitializer()) {
        note(Init->getSourceRange());
        TraverseStmt(Init);
      }
    } else if (isa<EnumConstantDecl>(Named)) {
      // It may count on from an earlier one.
      need(cast<EnumDecl>(Named.getDeclContext()));
    } else {
      TraverseDecl(&Named);
    }
  }

  void followHead(const TemplateParameterList &Head) {
    note(Head.getSourceRange(), /*IsValue=*/false);
    for (const NamedDecl *Parameter : Head)
      TraverseDecl(Parameter);
    TraverseStmt(Head.getRequiresClause());
  }

  template <class Partial, class Template>
  void followPartials(const Template *Primary) {
    if (!Primary)
      return;
    SmallVector<Partial *> Partials;
    Primary->getPartialSpecializations(Partials);
    for (const Partial *Choice : Partials) {
      followHead(*Choice->getTemplateParameters());
      for (const TemplateArgumentLoc &Argument :
           Choice->getTemplateArgsAsWritten()->arguments()) {
        note(Argument.getSourceRange());
        TraverseTemplateArgumentLoc(Argument);
      }
    }
  }

  /// What chooses among its specialisations.
  void followTemplate(const TemplateDecl &Template) {
    if (!Template.getTemplateParameters())
      return;
    followHead(*Template.getTemplateParameters());
    if (isa<ClassTemplateDecl, VarTemplateDecl>(Template))
      Found.Overloaded.insert(Template.getName());
    followPartials<ClassTemplatePartialSpecializationDecl>(
        dyn_cast<ClassTemplateDecl>(&Template));
    followPartials<VarTemplatePartialSpecializationDecl>(
        dyn_cast<VarTemplateDecl>(&Template));
    if (isa<TypeAliasTemplateDecl>(Template))
      need(Template.getTemplatedDecl());
    if (const auto *Concept = dyn_cast<ConceptDecl>(&Template)) {
      note(Concept->getSourceRange());
      TraverseStmt(Concept->getConstraintExpr());
    }
    if (const auto *Overload = dyn_cast<FunctionTemplateDecl>(&Template)) {
      const FunctionDecl &Function = *Overload->getTemplatedDecl();
      note(Function.getReturnTypeSourceRange(), /*IsValue=*/false);
      TraverseType(Function.getType());
      TraverseStmt(Function.getTrailingRequiresClause().ConstraintExpr);
    }
  }

  void followFunction(const FunctionDecl &Function) {
    // Another target's constraints may choose another overload.
    if (Function.getIdentifier())
      for (const NamedDecl *Overload :
           Function.getDeclContext()->getRedeclContext()->lookup(
               Function.getDeclName()))
        need(dyn_cast<FunctionTemplateDecl>(Overload));
    need(Function.getPrimaryTemplate());
    TraverseType(Function.getType());
    for (const ParmVarDecl *Parameter : Function.parameters())
      need(Parameter->hasInit() ? Parameter : nullptr);
    const FunctionDecl *Definition = nullptr;
    if (Function.isConstexpr() && Function.hasBody(Definition)) {
      // One that takes values has two ways to one result, as a rule.
      note(Definition->getSourceRange(), Definition->param_empty());
      TraverseStmt(Definition->getBody());
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
        for (const CXXCtorInitializer *Init : Constructor->inits())
          TraverseStmt(Init->getInit());
      if (Chooser && Function.getIdentifier())
        Found.Overloaded.insert(Function.getName());
    }
  }

  void followClass(const CXXRecordDecl &Declared) {
    const CXXRecordDecl *Class = Declared.getDefinition();
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(&Declared))
      need(Instance->getSpecializedTemplate());
    if (!Class || Class->isLambda())
      return;
    note(Class->getLocation());
    if (Chooser && Noted.insert(Class->getBraceRange()).second)
      Found.Classes.add(P.sources(), Class->getBraceRange());
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      note(Base.getSourceRange());
      TraverseType(Base.getType());
    }
    for (const Decl *Member : Class->decls())
      if (const auto *Method = dyn_cast<CXXMethodDecl>(Member);
          Method && (Method->isVirtual() || isa<CXXDestructorDecl>(Method)))
        note(Method->getLocation(), /*IsValue=*/false);
      else if (isa<FieldDecl, StaticAssertDecl>(Member))
        need(Member);
    Classes.push_back(Class);
  }

  /// A member of a template whose arguments are not known yet.
  bool needMember(NestedNameSpecifier Scope, DeclarationName Name) {
    if (Scope.getKind() == NestedNameSpecifier::Kind::Type &&
        Scope.getAsType()->getAs<TemplateTypeParmType>())
      Probed.insert(Name);
    const auto *Instance =
        Scope.getKind() == NestedNameSpecifier::Kind::Type
            ? Scope.getAsType()->getAs<TemplateSpecializationType>()
            : nullptr;
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Instance ? Instance->getTemplateName().getAsTemplateDecl()
                     : nullptr))
      if (const auto *Class = Template->getTemplatedDecl()->getDefinition())
        for (const NamedDecl *Member : Class->lookup(Name))
          need(Member);
    return true;
  }

  bool TraverseType(QualType Written, bool TraverseQualifier = true) override {
    return Written.isNull() || !Seen.insert(Written.getTypePtr()).second ||
           ConstDynamicRecursiveASTVisitor::TraverseType(Written,
                                                         TraverseQualifier);
  }

  bool TraverseNestedNameSpecifier(NestedNameSpecifier Scope) override {
    return needAlias(Scope) &&
           ConstDynamicRecursiveASTVisitor::TraverseNestedNameSpecifier(Scope);
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Scope) override {
    return needAlias(Scope.getNestedNameSpecifier()) &&
           ConstDynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(
               Scope);
  }
  bool needAlias(NestedNameSpecifier Scope) {
    return Scope.getKind() != NestedNameSpecifier::Kind::Namespace ||
           need(dyn_cast<NamespaceAliasDecl>(
               Scope.getAsNamespaceAndPrefix().Namespace));
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    if (isa<UsingShadowDecl>(Name->getFoundDecl()))
      note(Name->getFoundDecl()->getLocation(), /*IsValue=*/false);
    const auto *Local = dyn_cast<VarDecl>(Name->getDecl());
    return (Local && Local->isLocalVarDeclOrParm()) || need(Name->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *Name) override {
    return need(Name->getMemberDecl());
  }
  bool VisitCXXConstructExpr(const CXXConstructExpr *Call) override {
    return need(Call->getConstructor());
  }
  bool VisitUnresolvedLookupExpr(const UnresolvedLookupExpr *Name) override {
    // Variable templates, and constexpr functions in a constraint.
    if (Name->getNumDecls() == 1)
      if (const auto *Template = dyn_cast<TemplateDecl>(*Name->decls_begin()))
        need(Template->getTemplatedDecl());
    return true;
  }
  bool VisitDependentScopeDeclRefExpr(
      const DependentScopeDeclRefExpr *Name) override {
    return needMember(Name->getQualifier(), Name->getDeclName());
  }
  bool VisitDependentNameType(const DependentNameType *Name) override {
    return needMember(Name->getQualifier(), Name->getIdentifier());
  }
  bool VisitConceptReference(const ConceptReference *Name) override {
    return need(Name->getNamedConcept());
  }
  bool VisitTypedefType(const TypedefType *Name) override {
    return need(Name->getDecl());
  }
  bool VisitUsingType(const UsingType *Name) override {
    note(Name->getDecl()->getLocation(), /*IsValue=*/false);
    return need(Name->getDecl()->getTargetDecl());
  }
  bool VisitTagType(const TagType *Name) override {
    return need(Name->getDecl());
  }
  bool VisitTemplateSpecializationType(
      const TemplateSpecializationType *Name) override {
    need(Name->getTemplateName().getAsTemplateDecl());
    return !Name->isSugared() || TraverseType(Name->desugar());
  }

  bool VisitExpr(const Expr *Node) override {
    Found.Numbers.visit(*Node);
    return true;
  }
  bool VisitStaticAssertDecl(const StaticAssertDecl *Assertion) override {
    Found.Numbers.visit(*Assertion);
    return true;
  }

  const Pass &P;
  Dependencies &Found;
  Walker *Chooser;
  bool FromUser = true;
  SmallVector<const Decl *> Pending;
  std::vector<const CXXRecordDecl *> Classes;
  /// The members that templates look for in their arguments: `typename
  /// T::fast`.
  llvm::DenseSet<DeclarationName> Probed;
  /// Declarations and types.
  llvm::DenseSet<const void *> Seen;
  llvm::DenseSet<SourceRange> Noted;
};

} // namespace

Dependencies::Dependencies(Pass &P) : Numbers(P) {
  Walker Chooser(P, *this, nullptr), Walk(P, *this, &Chooser);
  // Host code counts too: it chooses the kernels that are instantiated.
  for (const Decl *TopLevel : P.file().UserDecls)
    Walk.TraverseDecl(TopLevel);
  for (const FunctionDecl *Instance : P.file().Instantiations)
    if (P.isUserCode(Instance->getLocation()))
      Walk.TraverseDecl(Instance);
  Walk.finish();
  for (const DeviceFunction &Function : P.analysis<DeviceCode>().functions())
    if (!P.isUserCode(Function.Definition->getLocation()))
      Walk.TraverseDecl(Function.Definition);
  Walk.finish();
}

} // namespace cudalint
