#include "analysis/toolkit/ApiUses.h"

#include "analysis/NameGuesses.h"
#include "analysis/toolkit/ApiKeys.h"
#include "toolkit/Releases.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {
namespace {

/// Finds the names of the table as they are written. A template's text is
/// enough: nvcc looks its names up even if nothing instantiates it.
class Collector : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Collector(const Pass &P) : P(P) {}

  std::vector<ApiUse> collect() {
    for (const Decl *TopLevel : P.file().UserDecls)
      TraverseDecl(TopLevel);
    for (const ReleaseLog::Mention &Named : P.file().Releases.Mentions)
      if (Named.Path.empty() || Kit.hasHeader(Named.Path))
        Found.push_back({.Entry = Table.find(Named.Key),
                         .Range = Named.Range,
                         .IsMissing = Named.Path.empty()});
    for (const UnknownName &Unknown : P.file().Unknown)
      addUnknown(Unknown);
    return std::move(Found);
  }

private:
  bool isSpeltByUser(SourceLocation Loc) const {
    return P.isUserCode(P.sources().getSpellingLoc(Loc));
  }

  /// The global namespace whose name stands right before \p Loc, or null.
  const DeclContext *scopeWrittenBefore(SourceLocation Loc) const {
    auto [File, Offset] = P.sources().getDecomposedSpellingLoc(Loc);
    StringRef Before = P.sources().getBufferData(File).take_front(Offset);
    if (Before.consume_back("::"))
      for (NamedDecl *Named : globalsNamed(
               Before.substr(Before.find_last_of(" \t\n:,(<") + 1), P.ast()))
        if (auto *Namespace = dyn_cast<NamespaceBaseDecl>(Named))
          return Namespace->getNamespace();
    return nullptr;
  }

  void addUnknown(const UnknownName &Unknown) {
    // An error about a base class does not name the scope.
    SmallVector<const DeclContext *> Scopes{
        Unknown.Scope ? Unknown.Scope : scopeWrittenBefore(Unknown.Loc)};
    if (!Scopes.front()) {
      Scopes = Nominated;
      if (guess::hasToolkitPrefix(Unknown.Name) ||
          !(P.file().MissesHeader || P.file().IsHeader))
        Scopes.push_back(P.ast().getTranslationUnitDecl());
    }
    for (const DeclContext *Scope : Scopes) {
      const ApiEntry *Entry = Table.find(apiKey(*Scope, Unknown.Name));
      if (Entry && isSpeltByUser(Unknown.Loc) &&
          (Scope->isTranslationUnit() ||
           isInToolkit(*cast<Decl>(Scope)->getCanonicalDecl(), Kit)))
        Found.push_back({.Entry = Entry,
                         .Range = CharSourceRange::getTokenRange(Unknown.Loc),
                         .IsMissing = true});
    }
  }

  /// Null unless the toolkit alone declares \p Named, and not in every release.
  const ApiEntry *entryOf(const NamedDecl *Named,
                          NestedNameSpecifier Qualifier) const {
    if (Table.named(nameOf(Named)).empty() || !isToolkitsAlone(*Named))
      return nullptr;
    const DeclContext *Scope = Named->getDeclContext();
    if (Qualifier.getKind() == NestedNameSpecifier::Kind::Namespace)
      Scope = Qualifier.getAsNamespaceAndPrefix().Namespace->getNamespace();
    return Table.find(apiKey(*Scope, Named->getName()));
  }

  bool isToolkitsAlone(const NamedDecl &Named) const {
    return llvm::all_of(Named.redecls(), [&](const Decl *One) {
      return isInToolkit(*One, Kit);
    });
  }

  bool add(const NamedDecl *Named, NestedNameSpecifier Qualifier,
           SourceLocation Loc) {
    if (const ApiEntry *Entry = entryOf(Named, Qualifier);
        Entry && isSpeltByUser(Loc))
      Found.push_back(
          {.Entry = Entry, .Range = CharSourceRange::getTokenRange(Loc)});
    return true;
  }

  bool add(TemplateName Name, SourceLocation Loc) {
    const NamedDecl *Shadow = Name.getAsUsingShadowDecl();
    return add(Shadow ? Shadow : Name.getAsTemplateDecl(/*IgnoreDeduced=*/true),
               Name.getQualifier(), Loc);
  }

  /// As entryOf, for the overloads that \p Callee names. It also moves \p Loc
  /// out of a macro by which the toolkit renames a function.
  const ApiEntry *calledBy(const Expr *Callee, SourceLocation &Loc) const {
    const auto *Resolved = dyn_cast<DeclRefExpr>(Callee);
    const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Callee);
    if (!Resolved && !(Lookup && Lookup->getNumDecls()))
      return nullptr;
    const NamedDecl *Named =
        Resolved ? Resolved->getFoundDecl() : *Lookup->decls_begin();
    Loc = Resolved ? Resolved->getLocation() : Lookup->getNameLoc();
    const ApiEntry *Entry = entryOf(Named, Resolved ? Resolved->getQualifier()
                                                    : Lookup->getQualifier());
    if (Loc.isMacroID() && !isSpeltByUser(Loc)) {
      while (Loc.isMacroID() && !isSpeltByUser(Loc))
        Loc = P.sources().getImmediateMacroCallerLoc(Loc);
      SmallString<32> Buffer;
      Entry =
          Table.find(Lexer::getSpelling(P.sources().getSpellingLoc(Loc), Buffer,
                                        P.sources(), P.ast().getLangOpts()));
    }
    // The user's own overload may take what a release's does not.
    return Entry && llvm::all_of(
                        Named->getDeclContext()->getRedeclContext()->lookup(
                            Named->getDeclName()),
                        [&](auto *Overload) {
                          return isToolkitsAlone(*Overload);
                        })
               ? Entry
               : nullptr;
  }

  bool VisitExpr(const Expr *Node) override {
    std::optional<CallSyntax> Call = callSyntax(Node);
    // With a broken argument, the parser does not say that it lacks the callee.
    if (const auto *Lookup =
            Call ? dyn_cast<UnresolvedLookupExpr>(Call->Callee) : nullptr;
        Lookup && !Lookup->getNumDecls() && Node->containsErrors())
      addUnknown({Lookup->getNameLoc(), Lookup->getName().getAsString()});
    SourceLocation Loc;
    const ApiEntry *Entry =
        Call && !isa<CXXOperatorCallExpr>(Node)
            ? calledBy(Call->Callee->IgnoreParenImpCasts(), Loc)
            : nullptr;
    if (!Entry || Entry->Shapes.empty() || lacksArguments(*Call))
      return true;
    // Where the name is absent, that is the fault.
    ReleaseMask Listed = 0, Takes = 0;
    for (auto [Shape, Releases] : Entry->Shapes) {
      Listed |= Releases;
      if (mayAccept(Shape, Call->Arguments, P.ast()))
        Takes |= Releases;
    }
    if (Takes && Takes != Listed)
      Found.push_back({Entry, CharSourceRange::getTokenRange(Loc),
                       Takes | (Entry->In & ~Listed), Call,
                       P.hasErrorsIn(Loc) && !(Takes & Installed)});
    return true;
  }

  /// Whether the parser has dropped arguments, as it does from the first
  /// undeclared name on.
  bool lacksArguments(const CallSyntax &Call) const {
    return isa<RecoveryExpr>(Call.Whole) &&
           llvm::any_of(P.file().Unknown, [&](const UnknownName &Unknown) {
             return P.sources().isPointWithin(Unknown.Loc,
                                              Call.Whole->getBeginLoc(),
                                              Call.Whole->getEndLoc());
           });
  }

  bool VisitUsingDirectiveDecl(const UsingDirectiveDecl *Using) override {
    Nominated.push_back(Using->getNominatedNamespace());
    return true;
  }
  bool VisitUsingDecl(const UsingDecl *Using) override {
    return !Using->shadow_size() ||
           add(Using->shadow_begin()->getTargetDecl(), Using->getQualifier(),
               Using->getLocation());
  }
  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    return add(Name->getFoundDecl(), Name->getQualifier(), Name->getLocation());
  }
  bool VisitOverloadExpr(const OverloadExpr *Name) override {
    return !Name->getNumDecls() || !llvm::all_of(Name->decls(), [&](auto *One) {
      return entryOf(One, Name->getQualifier());
    }) || add(*Name->decls_begin(), Name->getQualifier(), Name->getNameLoc());
  }
  bool VisitMemberExpr(const MemberExpr *Member) override {
    return add(Member->getMemberDecl(), std::nullopt, Member->getMemberLoc());
  }
  bool VisitDesignatedInitExpr(const DesignatedInitExpr *Init) override {
    for (const auto &Part : Init->designators())
      if (Part.isFieldDesignator())
        add(Part.getFieldDecl(), std::nullopt, Part.getFieldLoc());
    return true;
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return add(Type.getDecl(), Type.getTypePtr()->getQualifier(),
               Type.getNameLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return add(Type.getDecl(), Type.getTypePtr()->getQualifier(),
               Type.getNameLoc());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc Type) override {
    return add(Type.getDecl(), Type.getTypePtr()->getQualifier(),
               Type.getNameLoc());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return add(Type.getTypePtr()->getTemplateName(), Type.getTemplateNameLoc());
  }
  bool VisitDeducedTemplateSpecializationTypeLoc(
      DeducedTemplateSpecializationTypeLoc Type) override {
    return add(Type.getTypePtr()->getTemplateName(), Type.getTemplateNameLoc());
  }

  const Pass &P;
  const Toolkit &Kit = P.settings().Kit;
  const ApiTable &Table = ApiTable::get();
  const ReleaseMask Installed = Table.nearest(Kit.Release);
  SmallVector<const DeclContext *> Nominated;
  std::vector<ApiUse> Found;
};

/// The releases that may compile the text at \p Loc, and the macro's definition
/// that it comes from.
ReleaseMask compiling(const Pass &P, SourceLocation Loc) {
  const SourceManager &Sources = P.sources();
  const auto &Changes = P.file().Releases.Compiling;
  ReleaseMask May = ~ReleaseMask();
  for (SourceLocation Place :
       {Sources.getSpellingLoc(Loc), Sources.getExpansionLoc(Loc)})
    if (auto After = llvm::partition_point(
            Changes,
            [&](const auto &Change) {
              return Sources.isBeforeInTranslationUnit(Change.first, Place);
            });
        After != Changes.begin())
      May &= After[-1].second;
  return May;
}

} // namespace

ApiUses::ApiUses(Pass &P) {
  const ApiTable &Table = ApiTable::get();
  const ReleaseLog &Log = P.file().Releases;
  const ReleaseMask Installed = Table.nearest(P.settings().Kit.Release);
  if (!P.settings().FollowsReleases)
    return;
  ReleaseMask Supported =
      P.settings().Releases & Table.where([&](Version Release) {
        return P.Summary.ForHost ||
               !common(archsOfRelease(Release), P.Summary.Archs).empty();
      });
  for (ApiUse &Use : Collector(P).collect()) {
    // The table must agree with the headers that are here.
    if (Use.IsMissing == bool(Use.In & Installed))
      continue;
    ReleaseMask Lacking =
        Supported & ~Use.In & (Use.Call ? Use.Entry->In : ~0ULL);
    ReleaseMask May = Log.StoodInFor.contains(Use.Entry->name())
                          ? 0
                          : compiling(P, Use.place());
    if (Log.Own == Installed)
      May |= Installed;
    Use.Breaks = Lacking & May & Log.Alike;
    Use.Open = Use.Breaks ? 0 : Lacking & May;
    if (Use.Breaks || Use.Open)
      push_back(std::move(Use));
  }
}

} // namespace cudalint
