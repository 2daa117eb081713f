#include "checks/fix/PrintLog.h"

#include "checks/fix/Fixes.h"
#include "checks/fix/MacroUse.h"
#include "checks/fix/Names.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudalint {

using namespace jit;

Lines printBuffer(const CallSite &Site, FixBuilder &Builder,
                  const std::string &Buffer, bool MayBeNull) {
  Site.needs(Builder, {"fprintf", "stderr"}, "stdio.h");
  std::string IsSet = MayBeNull ? Buffer + " && " : "";
  // A library that loads lazily fills the log and still reports success.
  std::string When = Site.Call.Entry->Does == Role::LazyLoad
                         ? Buffer + "[0] != '\\0'"
                         : Site.failed();
  return {"if (" + IsSet + When + ")",
          "\tfprintf(stderr, \"%s\\n\", " + Buffer + ");"};
}

/// Whether \p Variable may get another value after \p Read has read it.
static bool mayChangeAfter(const ValueDecl &Variable, const Expr &Read,
                           const CallSite &Site) {
  QualType Type = Variable.getType();
  if (!Type->isScalarType() || Type.isConstQualified())
    return false;
  const SourceManager &Sources = Site.P.sources();
  return FunctionNames::of(Site.P, Site.function())
             .mayUseUnseen(nameOf(&Variable)) ||
         anyNode(Site.function().getBody(), [&](const Stmt *Node) {
           const Expr *Changed = modifiedBy(Node);
           return Changed &&
                  referencedDecl(Changed->IgnoreParens()) == &Variable &&
                  Sources.isBeforeInTranslationUnit(Read.getBeginLoc(),
                                                    Node->getBeginLoc()) &&
                  Sources.isBeforeInTranslationUnit(
                      Node->getBeginLoc(), Site.Call.Call->getEndLoc());
         });
}

/// Whether the text of \p E, written again at \p Site, means the same.
static bool meansTheSameAt(const Expr &E, const CallSite &Site) {
  const FunctionDecl &Function = Site.function();
  const FunctionNames &Names = FunctionNames::of(Site.P, Function);
  SourceLocation At = Site.Range.getBegin();
  return !anyNode(&E, [&](const Stmt *Node) {
    if (const auto *This = dyn_cast<CXXThisExpr>(Node)) {
      const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      const CXXRecordDecl *Class = This->getType()->getPointeeCXXRecordDecl();
      return !Method || !Method->isInstance() ||
             (Method->getParent() != Class &&
              !Method->getParent()->isDerivedFrom(Class));
    }
    const ValueDecl *Named = referencedDecl(Node);
    if (!Named)
      return false;
    const auto *Member = dyn_cast<MemberExpr>(Node);
    const auto *Local = dyn_cast<VarDecl>(Named);
    bool IsLookedUp = Member ? Member->isImplicitAccess()
                             : !cast<DeclRefExpr>(Node)->hasQualifier();
    return (IsLookedUp && !nameOf(Named).empty() &&
            !Names.resolves(nameOf(Named), At, Function, Named)) ||
           (Local && Local->hasLocalStorage() &&
            Local->getDeclContext() != &Function) ||
           mayChangeAfter(*Named, E, Site);
  });
}

/// The expression that gives the call its log, if it does so on each path and
/// in each build.
static const Expr *logBufferOf(const CallSite &Site) {
  const JitCall &Asks = Site.Call.Link ? *Site.Call.Link : Site.Call;
  std::set<const Expr *> Buffers;
  for (const JitCall *Same :
       Site.P.analysis<CallIndex>().ByExpression.at(Asks.Call))
    for (const Invocation &Seen : Same->Invocations) {
      if (Seen.get<LogRequest>() != LogRequest::Present)
        return nullptr;
      for (const Slot &Pair : Seen.get<Options>().Slots)
        if (Pair.Key.asNumber() == ErrorLogBufferKey)
          Buffers.insert(Pair.Item.Source);
    }
  const Expr *Buffer = Buffers.size() == 1 ? *Buffers.begin() : nullptr;
  if (!Buffer)
    return nullptr;
  Buffer = Buffer->IgnoreParenCasts();
  SourceLocation Loc = Buffer->getBeginLoc();
  SourceLocation Outer = Site.P.sources().getExpansionLoc(Loc);
  return buildsOf(Site.P).isBuiltWith(Loc, Site.Range.getBegin()) &&
                 MacroUse(Site.P, Loc).fateOf(Loc, Outer).Fewest > 0
             ? Buffer
             : nullptr;
}

/// Whether the log is text before the driver writes to it: a string, a vector,
/// or a variable that is static or has an initialiser.
static bool startsAsText(const Expr &Buffer) {
  return anyNode(&Buffer, [](const Stmt *Node) {
    const ValueDecl *Named = referencedDecl(Node);
    if (!Named)
      return false;
    QualType Type = Named->getType().getNonReferenceType();
    const auto *Variable = dyn_cast<VarDecl>(Named);
    return isString(Type) || standardClassName(Type) == "vector" ||
           (Variable &&
            (Type->isArrayType() || standardClassName(Type) == "array") &&
            (Variable->hasGlobalStorage() ||
             (Variable->hasInit() &&
              !isa<CXXConstructExpr>(Variable->getInit()))));
  });
}

static bool printOwnBuffer(CallSite &Site, FixBuilder &Builder) {
  const Expr *Buffer = logBufferOf(Site);
  std::string Text = Buffer ? repeatableText(Site.P, Buffer) : "";
  if (Text.empty() || !meansTheSameAt(*Buffer, Site))
    return false;
  if (!Buffer->getType()->getPointeeOrArrayElementType()->isCharType())
    Text = "((char *)" + Text + ")";
  bool MayBeNull = Buffer->getType()->isPointerType() &&
                   (referencedDecl(Buffer) || calledName(Buffer) == "get");
  // The driver can fail before it writes anything.
  Lines Before;
  if (!Site.Call.Link && !startsAsText(*Buffer)) {
    if (MayBeNull)
      Before = {"if (" + Text + ")"};
    Before.push_back((MayBeNull ? "\t" : "") + Text + "[0] = '\\0';");
  }
  return Site.rewrite(Builder, Before,
                      printBuffer(Site, Builder, Text, MayBeNull));
}

static bool fetchAndPrint(CallSite &Site, FixBuilder &Builder) {
  const JitCall &Call = Site.Call;
  std::string Get = Call.Entry->From == Library::Nvrtc ? "nvrtcGetProgramLog"
                                                       : "nvJitLinkGetErrorLog";
  std::string Handle =
      repeatableText(Site.P, Call.Arguments[Call.Entry->Handle]);
  if (Handle.empty() || !Site.callsLibrary())
    return false;
  std::string Size = Site.freshName("jitSize"), Log = Site.freshName("jitLog");
  Site.needs(Builder, {Get, Get + "Size"});
  Site.needs(Builder, {"fprintf", "stderr"}, "stdio.h");
  Site.needs(Builder, {"calloc", "free"}, "stdlib.h");
  return Site.rewrite(
      Builder, {},
      {"if (" + Site.failed() + ") {", formatv("\tsize_t {0} = 0;", Size),
       formatv("\t{0}Size({1}, &{2});", Get, Handle, Size),
       formatv("\tchar *{0} = (char *)calloc({1} + 1, 1);", Log, Size),
       formatv("\tif ({0} && {1}({2}, {0}) == 0)", Log, Get, Handle),
       "\t\tfprintf(stderr, \"%s\\n\", " + Log + ");",
       formatv("\tfree({0});", Log), "}"});
}

void offerToPrintLog(Pass &P, Finding &Fault, const JitCall &Call) {
  std::optional<CallSite> Site = CallSite::find(P, Call);
  FixBuilder Builder(P, "print the error log on failure", /*Safe=*/true);
  if (Site &&
      (Call.Entry->From == Library::Driver ? printOwnBuffer(*Site, Builder)
                                           : fetchAndPrint(*Site, Builder)))
    Builder.offer(Fault);
}

} // namespace cudalint
