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
Lines printBuffer(const CallSite &Site, const std::string &Buffer) {
  bool IsLazy = Site.Call.Entry->Does == Role::LazyLoad;
  std::string When = IsLazy ? Buffer + "[0] != '\\0'" : Site.failed();
  return {"if (" + When + ")", "\tfprintf(stderr, \"%s\\n\", " + Buffer + ");"};
}

/// The text of an argument that can be evaluated again, or "".
std::string repeatable(const Pass &P, const Expr *E) {
  bool Acts = E->HasSideEffects(P.ast(), /*IncludePossibleEffects=*/false);
  return Acts ? "" : operandText(P, E);
}

/// Whether the variables that \p E names are in scope at \p Site.
bool isInScopeAt(const Expr *E, const CallSite &Site) {
  const Pass &P = Site.P;
  const FunctionDecl *Function = Site.Call.Where->Function;
  Location End = P.locate(Site.Statement.Range.getEnd());
  return !anyNode(E, [&](const Stmt *Node) {
    const auto *Local = dyn_cast_or_null<VarDecl>(referencedDecl(Node));
    if (!Local || !Local->isLocalVarDeclOrParm())
      return isa<CXXThisExpr>(Node) && !isa<CXXMethodDecl>(Function);
    for (const DynTypedNode &Statement : P.ast().getParents(*Local))
      for (const DynTypedNode &Block : P.ast().getParents(Statement))
        if (Statement.get<DeclStmt>() && Block.get<Stmt>() &&
            P.locate(Block.get<Stmt>()->getEndLoc()) < End)
          return true;
    return Local->getDeclContext() != Function;
  });
}

/// Adds an error log to the options of one call.
struct LogAdder {
  bool add() {
    if (globalsNamed(KeyType, P.ast()).empty())
      return false;
    if (Entry.Values < 0)
      return moveToExtendedLoad();
    std::set<int64_t> Counts;
    // The new text must suit every caller of the function that holds the call.
    for (const JitCall &Same : jitCalls(P)) {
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
        !Syntax->Function ||
        globalsNamed("cuModuleLoadDataEx", P.ast()).empty())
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
      Uses += referencedDecl(Node) == Array;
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

  Pass &P;
  const JitCall &Call;
  CallSite &Site;
  FixBuilder &Builder;
  Lines Before, After;
  const EntryPoint &Entry = *Call.Entry;
  std::string Buffer = Site.freshName("jitLog");
  std::string Keys = Site.freshName("jitKeys");
  std::string Values = Site.freshName("jitValues");
  bool IsRuntime = Entry.Name.starts_with("cuda");
  std::string KeyType = IsRuntime ? "cudaJitOption" : "CUjit_option";
  std::string LogKeys =
      IsRuntime ? "cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes"
                : "CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES";
  std::string LogValues = Buffer + ", (void *)sizeof(" + Buffer + ")";
  std::string NewCount = "2";
};

/// Prints a link's log after each of its calls, which must all lie in the block
/// that holds the log.
bool printAfterLinkCalls(Pass &P, const JitCall &Link, const CallSite &Start,
                         const std::string &Buffer, FixBuilder &Builder) {
  bool Completes = false;
  llvm::DenseSet<const Expr *> Seen;
  for (const JitCall &Call : jitCalls(P)) {
    if (Call.Link != &Link || !Seen.insert(Call.Call).second)
      continue;
    std::optional<CallSite> Site = CallSite::find(P, Call);
    if (!Site || Call.Where != Link.Where ||
        P.locate(Start.Statement.Parent->getEndLoc()) < P.locate(Call.Loc) ||
        !Site->rewrite(Builder, {}, printBuffer(*Site, Buffer)))
      return false;
    Completes |= Call.Entry->Does == Role::Complete;
  }
  return Completes && !Start.Braced;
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
  if (!Buffer || !isInScopeAt(Buffer, Site))
    return {};
  Buffer = Buffer->IgnoreParenCasts();
  std::string Text = repeatable(P, Buffer);
  if (!Text.empty() &&
      !Buffer->getType()->getPointeeOrArrayElementType()->isCharType())
    Text = "((const char *)" + Text + ")";
  return Text.empty() ? Lines() : printBuffer(Site, Text);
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

void offerNewLog(Pass &P, Finding &Fault, const JitCall &Call) {
  std::optional<CallSite> Site = CallSite::find(P, Call);
  if (!Site)
    return;
  FixBuilder Builder(P, "ask for the error log, and print it on failure",
                     /*Safe=*/true);
  LogAdder Log{P, Call, *Site, Builder};
  if (!Log.add())
    return;
  llvm::append_range(Log.After, printBuffer(*Site, Log.Buffer));
  Builder.include("stdio.h");
  if (Site->rewrite(Builder, Log.Before, Log.After) &&
      (Call.Entry->Does != Role::Create ||
       printAfterLinkCalls(P, Call, *Site, Log.Buffer, Builder)))
    Builder.offer(Fault);
}

void offerToPrintLog(Pass &P, Finding &Fault, const JitCall &Call) {
  std::optional<CallSite> Site = CallSite::find(P, Call);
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
