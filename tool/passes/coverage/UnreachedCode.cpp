#include "tool/passes/coverage/UnreachedCode.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"
#include "tool/passes/SkippedTokens.h"
#include "tool/passes/preamble/Preamble.h"

using namespace clang;

namespace cudalint {

bool isSkimmedOver(const Decl &Declaration) {
  const FunctionDecl *Function = Declaration.getAsFunction();
  return Function && !Function->getParentFunctionOrMethod() &&
         llvm::is_contained({ExecutionSpace::Host, ExecutionSpace::Kernel},
                            executionSpace(*Function));
}

/// Whether another body for \p Function could change any other code.
static bool isReached(Pass &P, const FunctionDecl &Function) {
  ExecutionSpace Space = executionSpace(Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (isSkimmedOver(Function) || P.analysis<DeviceCode>().find(Function) ||
      (Method && Method->isVirtual()))
    return true;
  if (Function.isDependentContext())
    return false;
  // Host code and constant expressions use a function with no kernel's help.
  return !isDiscardableGVALinkage(
             P.ast().GetGVALinkageForFunction(&Function)) ||
         (Function.isReferenced() &&
          (Space != ExecutionSpace::Device || Function.isConstexpr() ||
           Function.getDeclaredReturnType()->getContainedAutoType()));
}

UnreachedCode::UnreachedCode(Pass &P, const Parse &Parsed)
    : P(P), Parsed(Parsed) {
  const std::vector<const FunctionDecl *> Written =
      definitionsIn(P.file().UserDecls, /*WithTemplates=*/true);
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(Written, P.userFunctions())) {
    SourceRange Body = Function->getBody()->getSourceRange();
    if (Function->getParentFunctionOrMethod() || Body.getBegin().isMacroID() ||
        Body.getEnd().isMacroID())
      continue;
    auto [Entry, IsNew] = Bodies.try_emplace(Body.getBegin(), Body.getEnd());
    if (Entry->second.isValid() && isReached(P, *Function))
      Entry->second = {};
    if (Function->isTemplateInstantiation())
      Instantiated.insert(Body.getBegin());
  }
}

std::vector<std::pair<Location, Location>> UnreachedCode::instances() const {
  std::vector<std::pair<Location, Location>> Found;
  for (SourceLocation Begin : Instantiated)
    if (SourceLocation End = Bodies.at(Begin); End.isValid())
      Found.emplace_back(P.locate(Begin), P.locate(End));
  return Found;
}

/// A preamble does not know that a macro of the user's differs between targets.
bool UnreachedCode::hasUsesWithNoRegion(StringRef Macro) const {
  return Parsed.Log.Unexpanded.contains(Macro) ||
         (Parsed.Base &&
          Parsed.Base->Notes.Trace.Reads.firstAfter(Macro, 0) != NoStep);
}

std::optional<std::pair<Location, Location>>
UnreachedCode::extentOf(const ArchRegion &Region) const {
  SourceLocation Begin = P.sources().getExpansionLoc(Region.start());
  SourceLocation End = Begin.getLocWithOffset(int(Region.End - Region.Begin));
  auto Body = Bodies.upper_bound(Begin);
  Body = Body == Bodies.begin() ? Bodies.end() : std::prev(Body);
  bool InBody = Body != Bodies.end() && End < Body->second;
  if (Region.Opaque || (!InBody && Begin == End))
    return std::nullopt;

  int Braces = 0;
  bool InAssertion = false;
  StringRef Directive;
  for (SkippedTokens Raw(*Parsed.Log.PP, Begin, End); Raw.next();) {
    const Token &Next = Raw.Current;
    StringRef Word =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Raw.InDirective == 1)
      Directive = Word;
    if (Raw.InDirective >= 0) {
      if (Directive.starts_with("include") || Directive == "error" ||
          (Directive == "pragma" && !InBody) ||
          (Raw.InDirective == 2 && isOneOf(Directive, {"define", "undef"}) &&
           hasUsesWithNoRegion(Word)))
        return std::nullopt;
      continue;
    }
    Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    // A skim may neither read nor instantiate what is around a nested one.
    InAssertion |= Word == "static_assert" && !Region.IsNested;
    if (InBody ? Braces < 0 : !InAssertion)
      return std::nullopt;
    InAssertion &= Next.isNot(tok::semi);
  }
  return InBody ? std::pair(P.locate(Body->first), P.locate(Body->second))
                : std::pair(P.locate(Begin), P.locate(End));
}

} // namespace cudalint
