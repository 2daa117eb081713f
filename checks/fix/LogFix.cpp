#include "analysis/Syntax.h"
#include "analysis/jit/Logs.h"
#include "analysis/jit/Options.h"
#include "checks/fix/CallSite.h"
#include "checks/fix/Fixes.h"

#include "clang/AST/ParentMapContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudalint {

using namespace jit;

namespace {

using Lines = std::vector<std::string>;

constexpr int LogBytes = 8192;

/// A library that loads lazily fills the log and still reports success.
Lines printBuffer(const CallSite &Site, const JitCall &Call,
                  const std::string &Buffer) {
  std::string When = Call.Entry->Does == Role::LazyLoad
                         ? Buffer + "[0] != '\\0'"
                         : Site.failed();
  return {"if (" + When + ")", "\tfprintf(stderr, \"%s\\n\", " + Buffer + ");"};
}

bool isDeclared(StringRef Name, ASTContext &AST) {
  return !AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name)).empty();
}

/// The text of an argument that can be evaluated again, or "".
std::string repeatable(const Pass &P, const Expr *E) {
  return E->HasSideEffects(P.ast(), /*IncludePossibleEffects=*/false)
             ? ""
             : operandText(P, E);
}

/// Whether the variables that \p E names are in scope at \p Site.
bool isInScopeAt(const Pass &P, const Expr *E, const CallSite &Site,
                 const FunctionDecl *Function) {
  bool InScope = true;
  forEachNode(E, [&](const Stmt *Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(Node);
    const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (isa<CXXThisExpr>(Node))
      InScope &= isa<CXXMethodDecl>(Function);
    if (!Local || !Local->isLocalVarDeclOrParm())
      return;
    InScope &= Local->getDeclContext() == Function;
    for (const DynTypedNode &Statement : P.ast().getParents(*Local))
      for (const DynTypedNode &Block : P.ast().getParents(Statement))
        if (const auto *Scope = Block.get<Stmt>();
            Scope && Statement.get<DeclStmt>())
          InScope &= P.locate(Site.statement().Range.getEnd()) <=
                     P.locate(Scope->getEndLoc());
  });
  return InScope;
}

/// Adds an error log to the options of one call.
class LogAdder {
public:
  LogAdder(const Pass &P, const JitCall &Call, CallSite &Site,
           FixBuilder &Builder)
      : P(P), Call(Call), Entry(*Call.Entry), Site(Site), Builder(Builder),
        Buffer(Site.freshName("jitLog")), Keys(Site.freshName("jitKeys")),
        Values(Site.freshName("jitValues")) {
    bool IsRuntime = Entry.Name.starts_with("cuda");
    KeyType = IsRuntime ? "cudaJitOption" : "CUjit_option";
    LogKeys =
        IsRuntime
            ? "cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes"
            : "CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES";
    LogValues = Buffer + ", (void *)sizeof(" + Buffer + ")";
  }

  bool add(const JitModel &Model) {
    if (!isDeclared(KeyType, P.ast()))
      return false;
    if (Entry.Values < 0)
      return moveToExtendedLoad();
    std::set<int64_t> Counts;
    // The new text must suit every caller of the function that holds the call.
    for (const JitCall &Same : Model.calls()) {
      if (Same.Call != Call.Call)
        continue;
      for (const Invocation &Seen : Same.Invocations) {
        std::optional<int64_t> Count = Seen.get<Options>().Count.asNumber();
        if (!Count || Seen.get<LogRequest>() == LogRequest::Present)
          return false;
        Counts.insert(*Count);
      }
    }
    if (Counts == std::set<int64_t>{0})
      declareArrays("");
    else if (Counts.size() == 1 && extendInitialisers(*Counts.begin()))
      return true;
    else if (Entry.Does == Role::Create || !copyArrays(*Counts.rbegin()))
      return false;
    Site.replace(argument(Entry.Count), NewCount);
    Site.replace(argument(Entry.Keys), Keys);
    Site.replace(argument(Entry.Values), Values);
    return true;
  }

  const std::string &buffer() const { return Buffer; }

  Lines Before, After;

private:
  const Expr *argument(int Position) const { return Call.Arguments[Position]; }

  std::string bufferDeclaration() const {
    return formatv("char {0}[{1}] = \"\";", Buffer, LogBytes);
  }

  void declareArrays(const std::string &Length) {
    Before = {bufferDeclaration(),
              KeyType + " " + Keys + "[" + Length + "] = {" + LogKeys + "};",
              "void *" + Values + "[" + Length + "] = {" + LogValues + "};"};
  }

  bool moveToExtendedLoad() {
    std::optional<CallSyntax> Syntax = callSyntax(Call.Call);
    if (Entry.Name != "cuModuleLoadData" ||
        textOf(P, Syntax->Callee).ltrim(':') != Entry.Name ||
        !Syntax->Function || !isDeclared("cuModuleLoadDataEx", P.ast()))
      return false;
    declareArrays("");
    Site.replace(Syntax->Callee, "cuModuleLoadDataEx");
    const Expr *Image = argument(Entry.Image);
    Site.replace(Image,
                 formatv("{0}, 2, {1}, {2}", textOf(P, Image), Keys, Values));
    return true;
  }

  /// The braces of `T name[] = {...}`, a local that only this call uses.
  const InitListExpr *ownList(int Position, int64_t Count) const {
    const auto *Array =
        dyn_cast_or_null<VarDecl>(namedDecl(argument(Position)));
    if (!Array || !Array->hasLocalStorage() || !Array->getInit() ||
        Array->getDeclContext() != Call.Where->Function ||
        !Array->getTypeSourceInfo()->getType()->isIncompleteArrayType())
      return nullptr;
    int Uses = 0;
    forEachNode(Call.Where->Function->getBody(), [&](const Stmt *Node) {
      const auto *Name = dyn_cast<DeclRefExpr>(Node);
      Uses += Name && Name->getDecl() == Array;
    });
    const auto *List =
        dyn_cast<InitListExpr>(Array->getInit()->IgnoreImplicit());
    return Uses == 1 && List && List->getNumInits() == Count ? List : nullptr;
  }

  bool extendInitialisers(int64_t Count) {
    const InitListExpr *KeyList = ownList(Entry.Keys, Count);
    const InitListExpr *ValueList = ownList(Entry.Values, Count);
    auto Declaration =
        statementAround(P, Call.Where->Function->getBody(), ValueList);
    if (!KeyList || !ValueList || !Declaration || !Declaration->isInBlock())
      return false;
    Builder.surround(*Declaration, {bufferDeclaration()}, {}, /*Braced=*/false);
    for (const auto &[List, Added] :
         {std::pair(KeyList, LogKeys), {ValueList, LogValues}})
      Builder.insert(
          writtenRange(P, List->inits().back()->getSourceRange()).getEnd(),
          ", " + Added);
    Site.replace(argument(Entry.Count), std::to_string(Count + 2));
    return true;
  }

  /// For arrays that are built in any other way: the log goes first in new
  /// ones.
  bool copyArrays(int64_t Capacity) {
    std::string Count = repeatable(P, argument(Entry.Count));
    std::string OldKeys = repeatable(P, argument(Entry.Keys));
    std::string OldValues = repeatable(P, argument(Entry.Values));
    if (Count.empty() || OldKeys.empty() || OldValues.empty())
      return false;
    declareArrays(std::to_string(Capacity + 2));
    std::string Index = Site.freshName("jitSlot");
    std::string Loop = formatv(
        "for (unsigned {0} = 0; {0} < (unsigned){1}; ++{0})", Index, Count);
    llvm::append_values(
        Before, Loop + " {",
        formatv("\t{0}[2 + {1}] = {2}[{1}];", Keys, Index, OldKeys).str(),
        formatv("\t{0}[2 + {1}] = {2}[{1}];", Values, Index, OldValues).str(),
        "}");
    if (llvm::any_of(Call.each<Options>(), std::mem_fn(&Options::hasOutputs)))
      After = {Loop,
               formatv("\t{0}[{1}] = {2}[2 + {1}];", OldValues, Index, Values)};
    NewCount = "2 + " + Count;
    return true;
  }

  const Pass &P;
  const JitCall &Call;
  const EntryPoint &Entry;
  CallSite &Site;
  FixBuilder &Builder;
  std::string Buffer, Keys, Values, KeyType, LogKeys, LogValues;
  std::string NewCount = "2";
};

/// Prints a link's log after each of its calls, which must all lie in the block
/// that holds the log.
bool printAfterLinkCalls(const Pass &P, const JitCall &Link,
                         const CallSite &Start, const std::string &Buffer,
                         const JitModel &Model, FixBuilder &Builder) {
  bool Completes = false;
  llvm::DenseSet<const Expr *> Seen;
  for (const JitCall &Call : Model.calls()) {
    if (Call.Link != &Link || !Seen.insert(Call.Call).second)
      continue;
    std::optional<CallSite> Site = CallSite::find(P, Call, Model);
    if (!Site || Call.Where != Link.Where ||
        P.locate(Start.statement().Parent->getEndLoc()) < P.locate(Call.Loc) ||
        !Site->rewrite(Builder, {}, printBuffer(*Site, Call, Buffer)))
      return false;
    Completes |= Call.Entry->Does == Role::Complete;
  }
  return Completes && Start.sharesScope();
}

Lines printOwnBuffer(const Pass &P, const CallSite &Site, const JitCall &Call) {
  std::set<const Expr *> Buffers;
  for (const Invocation &Seen : (Call.Link ? *Call.Link : Call).Invocations) {
    if (Seen.get<LogRequest>() != LogRequest::Present)
      return {};
    for (const Slot &Pair : Seen.get<Options>().Slots)
      if (Pair.Key.asNumber() == ErrorLogBufferKey)
        Buffers.insert(Pair.Item.Source);
  }
  const Expr *Buffer = Buffers.size() == 1 ? *Buffers.begin() : nullptr;
  if (!Buffer || !isInScopeAt(P, Buffer, Site, Call.Where->Function))
    return {};
  Buffer = Buffer->IgnoreParenCasts();
  std::string Text = repeatable(P, Buffer);
  const Type *Element = Buffer->getType()->getPointeeOrArrayElementType();
  if (Text.empty())
    return {};
  return printBuffer(Site, Call,
                     Element->isCharType() ? Text
                                           : "((const char *)" + Text + ")");
}

Lines fetchAndPrint(const Pass &P, const CallSite &Site, const JitCall &Call,
                    FixBuilder &Builder) {
  std::string Get = Call.Entry->From == Library::Nvrtc ? "nvrtcGetProgramLog"
                                                       : "nvJitLinkGetErrorLog";
  std::string Handle = repeatable(P, Call.Arguments[Call.Entry->Handle]);
  // A project that calls through a table may not link the library.
  std::optional<CallSyntax> Syntax = callSyntax(Call.Call);
  if (Handle.empty() || !Syntax->Function ||
      Syntax->Function->isInStdNamespace() ||
      P.isUserCode(Syntax->Function->getLocation()))
    return {};
  std::string Size = Site.freshName("jitSize"), Log = Site.freshName("jitLog");
  Builder.include("stdlib.h");
  return {"if (" + Site.failed() + ") {",
          formatv("\tsize_t {0} = 0;", Size),
          formatv("\t{0}Size({1}, &{2});", Get, Handle, Size),
          formatv("\tchar *{0} = (char *)calloc({1} + 1, 1);", Log, Size),
          formatv("\tif ({0} && {1}({2}, {0}) == 0)", Log, Get, Handle),
          "\t\tfprintf(stderr, \"%s\\n\", " + Log + ");",
          formatv("\tfree({0});", Log),
          "}"};
}

} // namespace

void offerNewLog(const Pass &P, Finding &Fault, const JitCall &Call,
                 const JitModel &Model) {
  std::optional<CallSite> Site = CallSite::find(P, Call, Model);
  if (!Site)
    return;
  FixBuilder Builder(P, "ask for the error log, and print it on failure",
                     /*Safe=*/true);
  LogAdder Log(P, Call, *Site, Builder);
  if (!Log.add(Model))
    return;
  llvm::append_range(Log.After, printBuffer(*Site, Call, Log.buffer()));
  Builder.include("stdio.h");
  if (Site->rewrite(Builder, Log.Before, Log.After) &&
      (Call.Entry->Does != Role::Create ||
       printAfterLinkCalls(P, Call, *Site, Log.buffer(), Model, Builder)))
    Builder.offer(Fault);
}

void offerToPrintLog(const Pass &P, Finding &Fault, const JitCall &Call,
                     const JitModel &Model) {
  std::optional<CallSite> Site = CallSite::find(P, Call, Model);
  if (!Site)
    return;
  FixBuilder Builder(P, "print the error log on failure", /*Safe=*/true);
  Lines Print = Call.Entry->From == Library::Driver
                    ? printOwnBuffer(P, *Site, Call)
                    : fetchAndPrint(P, *Site, Call, Builder);
  Builder.include("stdio.h");
  if (!Print.empty() && Site->rewrite(Builder, {}, Print))
    Builder.offer(Fault);
}

} // namespace cudalint
