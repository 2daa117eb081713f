// Adds an error log to the options of a call. The analysis has counted them for
// one build only, so the new text never relies on its count.
#include "checks/fix/Fixes.h"
#include "checks/fix/Names.h"
#include "checks/fix/PrintLog.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cudalint {

using namespace jit;

namespace {

constexpr int LogBytes = 8192;

/// Whether \p E is written as a number or a null pointer. A template's
/// parameter is not, though an instance has a literal there.
bool isLiteral(const Expr *E) {
  return isa<IntegerLiteral, CXXNullPtrLiteralExpr, GNUNullExpr>(
             E->IgnoreParenCasts()) &&
         !anyNode(E, llvm::IsaPred<SubstNonTypeTemplateParmExpr>);
}

/// Whether a template's argument or a conditional typedef chooses the type.
bool isChosen(QualType Type, const CallSite &Site) {
  if (Type.isNull())
    return false;
  const auto *Alias = Type->getAs<TypedefType>();
  return Type->getAs<SubstTemplateTypeParmType>() ||
         (Alias &&
          !buildsOf(Site.P).isBuiltWith(Alias->getDecl()->getLocation(),
                                        Site.Range.getBegin())) ||
         isChosen(Alias ? Alias->desugar() : Type->getPointeeType(), Site);
}

/// Whether each build and each instance finds the same declarations in \p E,
/// and the same initialisers of constants.
bool isSettled(const Expr *E, const CallSite &Site) {
  const Builds &Others = buildsOf(Site.P);
  const FunctionDecl &Function = Site.function();
  SourceLocation Use = Site.Range.getBegin();
  return !Others.varies(E) && !anyNode(E, [&](const Stmt *Node) {
    const ValueDecl *Named = referencedDecl(Node);
    if (!Named)
      return false;
    if (!Others.isBuiltWith(Named->getLocation(), Use))
      return true;
    if (const auto *Member = dyn_cast<MemberExpr>(Node))
      return isChosen(Member->getBase()->getType(), Site);
    const auto *Variable = dyn_cast<VarDecl>(Named);
    return isChosen(Named->getType(), Site) ||
           cast<DeclRefExpr>(Node)->hasQualifier() ||
           !FunctionNames::of(Site.P, Function)
                .resolves(nameOf(Named), Use, Function, Named) ||
           (Variable && Variable->getInit() &&
            Variable->isUsableInConstantExpressions(Site.P.ast()) &&
            Variable->getType()->isIntegerType() &&
            (Others.varies(Variable->getInit()) ||
             anyNode(Variable->getInit(), llvm::IsaPred<CallExpr>)));
  });
}

/// The value of a number or null pointer that is the same in each build.
std::optional<int64_t> fixedValue(const Expr *E, const CallSite &Site) {
  Pass &P = Site.P;
  const Expr *Bare = E->IgnoreParenCasts();
  if (!isSettled(E, Site))
    return std::nullopt;
  // A macro from the command line is spelt in no file.
  if (isLiteral(E))
    return P.locate(P.sources().getSpellingLoc(Bare->getExprLoc())).Path.empty()
               ? std::nullopt
               : constantOf(E, P.ast());
  // Another file may define a constant once for each build, and a class once
  // for each instance.
  const auto *Constant = dyn_cast_or_null<VarDecl>(referencedDecl(Bare));
  if (!Constant || !Constant->getType().isConstQualified() ||
      isa<ParmVarDecl>(Constant) || Constant->isStaticDataMember() ||
      !Constant->getInit() || !isLiteral(Constant->getInit()) ||
      !P.sources().isWrittenInSameFile(Constant->getLocation(),
                                       Site.Range.getBegin()) ||
      !buildsOf(P).isBuiltWith(Constant->getInit()->getBeginLoc(),
                               Site.Range.getBegin()))
    return std::nullopt;
  return fixedValue(Constant->getInit(), Site);
}

/// Whether the user's files name an option whose slot the driver writes to,
/// other than the one that fixes add.
bool namesOutputOption(Pass &P) {
  for (int64_t Key = 0; Key < ErrorLogSizeKey; ++Key)
    if (const OptionInfo *Option = optionWithKey(Key);
        Option->IsOverwritten && buildsOf(P).isWritten(Option->Name))
      return true;
  return false;
}

struct LogAdder {
  bool add() {
    if (globalsNamed(KeyName, P.ast()).empty() ||
        Site.Statement.isInMacroArgument())
      return false;
    if (Entry.Values < 0)
      return moveToExtendedLoad();
    // The new text must suit every caller of the function that holds the call.
    for (const JitCall *Same :
         P.analysis<CallIndex>().ByExpression.at(Call.Call))
      if (!llvm::all_of(Same->each<LogRequest>(), [](LogRequest Request) {
            return Request == LogRequest::Absent;
          }))
        return false;
    if (!llvm::all_of(std::array{Entry.Count, Entry.Keys, Entry.Values},
                      [&](int Position) { return isWholeArgument(Position); }))
      return false;
    return replaceNoOptions() ||
           (!mayHavePartOfLog() && (extendInitialisers() || copyArrays()));
  }

  const Expr *argument(int Position) const { return Call.Arguments[Position]; }

  /// Whether no directive, and no macro that is empty here, may add to it.
  bool isWholeArgument(int Position) const {
    Words Text =
        Others.wordsOf(writtenRange(P, argument(Position)->getSourceRange()));
    return !Text.empty() && llvm::none_of(Text, std::mem_fn(&Word::Line)) &&
           Text.begin()[-1].isAny({"(", ","}) && Text.end()->isAny({",", ")"});
  }

  std::optional<int64_t> fixedArgument(int Position) const {
    return fixedValue(argument(Position), Site);
  }

  /// Whether the old options may have a log, or a size that is not the new
  /// log's.
  bool mayHavePartOfLog() const {
    auto [BufferKey, SizeKey] = StringRef(LogKeys).split(", ");
    return Names.mayUseUnseen(BufferKey) || Names.mayUseUnseen(SizeKey) ||
           llvm::any_of(Call.each<Options>(), [](const Options &Old) {
             return llvm::any_of(
                 llvm::concat<const Slot>(Old.Slots, Old.Appended),
                 [](const Slot &Pair) {
                   return Pair.Key.asNumber() == ErrorLogSizeKey;
                 });
           });
  }

  std::string bufferDeclaration() const {
    return formatv("char {0}[{1}] = \"\";", Buffer, LogBytes);
  }

  void declareArrays(const std::string &Length) {
    Before = {bufferDeclaration(),
              KeyType + " " + Keys + "[" + Length + "] = {" + LogKeys + "};",
              "void *" + Values + "[" + Length + "] = {" + LogValues + "};"};
  }

  void pass(const std::string &Count, const std::string &Suffix = "") {
    Site.replace(argument(Entry.Count), Count);
    Site.replace(argument(Entry.Keys), Keys + Suffix);
    Site.replace(argument(Entry.Values), Values + Suffix);
  }

  bool moveToExtendedLoad() {
    std::optional<CallSyntax> Syntax = callSyntax(Call.Call);
    if (Entry.Name != "cuModuleLoadData" ||
        textOf(P, Syntax->Callee).ltrim(':') != Entry.Name ||
        !Site.callsLibrary() ||
        globalsNamed("cuModuleLoadDataEx", P.ast()).empty() ||
        !isWholeArgument(Entry.Image))
      return false;
    declareArrays("");
    Site.needs(Builder, {"cuModuleLoadDataEx"});
    Site.replace(Syntax->Callee, "cuModuleLoadDataEx");
    const Expr *Image = argument(Entry.Image);
    Site.replace(Image,
                 formatv("{0}, 2, {1}, {2}", textOf(P, Image), Keys, Values));
    return true;
  }

  /// For a call that has no options in any build.
  bool replaceNoOptions() {
    if (fixedArgument(Entry.Count) != 0 && fixedArgument(Entry.Keys) != 0)
      return false;
    declareArrays("");
    // What is no longer passed keeps its effects, and its variables stay used.
    for (int Position : {Entry.Count, Entry.Keys, Entry.Values})
      if (const Expr *Old = argument(Position);
          !isLiteral(Old) || Others.varies(Old))
        Before.push_back("(void)" + operandText(P, Old) + ";");
    pass("2");
    return true;
  }

  /// The braces of `T name[] = {...}`, a local that only this call uses, and
  /// that has \p Count elements in each build.
  const InitListExpr *ownList(int Position, int64_t Count) const {
    const auto *Array = dyn_cast_or_null<VarDecl>(
        referencedDecl(argument(Position)->IgnoreParenCasts()));
    if (!Array || !Array->hasLocalStorage() || !Array->getInit() ||
        Array->getDeclContext() != &Site.function() ||
        !Array->getTypeSourceInfo()->getType()->isIncompleteArrayType() ||
        Others.varies(argument(Position)) || Others.varies(Array->getInit()) ||
        Names.mayUseUnseen(Array->getName()) ||
        !Others.isBuiltWith(Array->getLocation(), Site.Range.getBegin()) ||
        !Others.isBuiltWith(Site.Range.getBegin(), Array->getLocation()))
      return nullptr;
    int Uses = 0;
    forEachNode(Site.function().getBody(), [&](const Stmt *Node) {
      Uses += referencedDecl(Node) == Array;
    });
    const auto *List =
        dyn_cast<InitListExpr>(Array->getInit()->IgnoreImplicit());
    if (Uses != 1 || !List || List->getNumInits() != Count ||
        List->getLBraceLoc().isMacroID())
      return nullptr;
    const InitListExpr *Written =
        List->getSyntacticForm() ? List->getSyntacticForm() : List;
    return llvm::none_of(Written->inits(), llvm::IsaPred<DesignatedInitExpr>)
               ? List
               : nullptr;
  }

  /// Whether the call can run twice on one set of values, whose size slot it
  /// overwrites.
  bool mayRepeatAfter(const StatementSite &Declaration) const {
    ArrayRef<const Stmt *> Around = Site.Statement.Ancestors;
    return Names.hasGotoOutside(
               0, P.sources().getFileOffset(Site.Range.getBegin())) ||
           llvm::any_of(
               Around.drop_front(
                   std::min(Around.size(), Declaration.Ancestors.size())),
               llvm::IsaPred<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>);
  }

  bool extendInitialisers() {
    std::optional<int64_t> Count = fixedArgument(Entry.Count);
    const InitListExpr *KeyList = Count ? ownList(Entry.Keys, *Count) : nullptr;
    const InitListExpr *ValueList =
        KeyList ? ownList(Entry.Values, *Count) : nullptr;
    if (!ValueList)
      return false;
    auto Declaration = statementAround(P, Site.function().getBody(), ValueList);
    if (!Declaration || !Declaration->isInBlock() ||
        !isa<DeclStmt>(Declaration->statement()) ||
        (Entry.Does != Role::Create && mayRepeatAfter(*Declaration)))
      return false;
    Builder.surround(*Declaration, {bufferDeclaration()}, {}, /*Braced=*/false);
    for (const auto &[List, Added] :
         {std::pair(KeyList, LogKeys), {ValueList, LogValues}})
      Builder.insert(
          writtenRange(P, List->inits().back()->getSourceRange()).getEnd(),
          ", " + Added);
    const Expr *Old = argument(Entry.Count);
    Site.replace(Old, isLiteral(Old) ? std::to_string(*Count + 2)
                                     : operandText(P, Old) + " + 2");
    Block = Declaration->parent();
    return true;
  }

  bool isConstant(const Expr *E) const {
    return !E->isValueDependent() && E->isIntegerConstantExpr(P.ast());
  }

  /// A constant expression for the length of the new arrays, or "".
  std::string capacity(const std::string &Count) const {
    const Expr *Given = argument(Entry.Count);
    if (std::optional<int64_t> Fixed = fixedArgument(Entry.Count);
        Fixed && isLiteral(Given))
      return std::to_string(*Fixed + 2);
    // A const variable is a constant to C++ only, and compilers differ on
    // calls.
    if (isConstant(Given) && isSettled(Given, Site) &&
        !anyNode(Given, llvm::IsaPred<CallExpr>) &&
        !(Site.mayBeC() && anyNode(Given, [](const Stmt *Node) {
            const auto *Read = dyn_cast<CastExpr>(Node);
            return Read && Read->getCastKind() == CK_LValueToRValue;
          })))
      return "2 + " + Count;
    const Expr *Array = argument(Entry.Keys)->IgnoreParenCasts();
    if (Array->getType()->isConstantArrayType() && isSettled(Array, Site))
      return formatv("2 + sizeof({0}) / sizeof({0}[0])", operandText(P, Array));
    return "";
  }

  /// Whether another argument may fill the arrays, after they are copied.
  bool mayFillLate() const {
    llvm::SmallPtrSet<const ValueDecl *, 4> Arrays;
    bool AreLocal = true;
    for (int Position : {Entry.Keys, Entry.Values})
      forEachNode(argument(Position), [&](const Stmt *Node) {
        AreLocal &= !isa<CXXThisExpr>(Node);
        if (const auto *Array =
                dyn_cast_or_null<VarDecl>(referencedDecl(Node))) {
          Arrays.insert(Array);
          AreLocal &= Array->hasLocalStorage();
        }
      });
    auto Reaches = [&](const Stmt *Node) {
      const auto *Functor = dyn_cast<CXXOperatorCallExpr>(Node);
      return Arrays.contains(referencedDecl(Node)) ||
             (Functor && Functor->getOperator() == OO_Call);
    };
    return llvm::any_of(Call.Arguments, [&](const Expr *Other) {
      return !isPure(Other) && (!AreLocal || anyNode(Other, Reaches));
    });
  }

  /// For arrays that are built in any other way: the log goes first in new
  /// ones. A link would write its results to those, long after the call.
  bool copyArrays() {
    const Expr *Given = argument(Entry.Count);
    std::string Count =
        isLiteral(Given) ? operandText(P, Given) : repeatableText(P, Given);
    std::string OldKeys = repeatableText(P, argument(Entry.Keys));
    std::string OldValues = repeatableText(P, argument(Entry.Values));
    if (Entry.Does == Role::Create || Count.empty() || OldKeys.empty() ||
        OldValues.empty() || isLiteral(argument(Entry.Keys)) ||
        isLiteral(argument(Entry.Values)) || mayFillLate())
      return false;
    std::string Length = capacity(Count), Index = Site.freshName("jitSlot");
    const char *Store = "\t{0}[2 + {1}] = {2}[{1}];";
    if (!Length.empty()) {
      declareArrays(Length);
      pass("2 + " + Count);
    } else if (!Site.mayBeC() && P.ast().getLangOpts().CPlusPlus11) {
      Site.needs(Builder, {"std"}, "vector");
      Before = {bufferDeclaration(),
                "std::vector<" + KeyType + "> " + Keys + " = {" + LogKeys +
                    "};",
                "std::vector<void *> " + Values + " = {" + LogValues + "};"};
      Store = "\t{0}.push_back({2}[{1}]);";
      pass("2 + " + Count, ".data()");
    } else {
      return false;
    }
    // GCC warns of `< 0`, which a constant may come to in some build.
    bool MayBeZero = isConstant(Given) && !fixedArgument(Entry.Count);
    std::string Loop =
        formatv("for (unsigned {0} = 0; {0} {1} (unsigned){2}; ++{0})", Index,
                MayBeZero ? "!=" : "<", Count);
    llvm::append_values(Before, Loop + " {",
                        formatv(Store, Keys, Index, OldKeys).str(),
                        formatv(Store, Values, Index, OldValues).str(), "}");
    // The old values may be read-only where the driver has nothing to write.
    if (llvm::any_of(Call.each<Options>(), std::mem_fn(&Options::hasOutputs)) ||
        namesOutputOption(P))
      After = {
          Loop,
          formatv("\tif ({0}[{1}] != {2}[2 + {1}])", OldValues, Index, Values),
          formatv("\t\t{0}[{1}] = {2}[2 + {1}];", OldValues, Index, Values)};
    return true;
  }

  Pass &P;
  const JitCall &Call;
  CallSite &Site;
  FixBuilder &Builder;
  Lines Before, After;
  /// The block at whose end the log dies. Null for braces of the fix's own.
  const Stmt *Block = Site.Braced ? nullptr : Site.Statement.parent();
  const Builds &Others = buildsOf(P);
  const FunctionNames &Names = FunctionNames::of(P, Site.function());
  const EntryPoint &Entry = *Call.Entry;
  std::string Buffer = Site.freshName("jitLog");
  std::string Keys = Site.freshName("jitKeys");
  std::string Values = Site.freshName("jitValues");
  bool IsRuntime = Entry.Name.starts_with("cuda");
  std::string KeyName = IsRuntime ? "cudaJitOption" : "CUjit_option";
  std::string KeyType = (IsRuntime && Site.mayBeC() ? "enum " : "") + KeyName;
  std::string LogKeys =
      IsRuntime ? "cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes"
                : "CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES";
  std::string LogValues = Buffer + ", (void *)sizeof(" + Buffer + ")";
};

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
  llvm::append_range(Log.After, printBuffer(*Site, Builder, Log.Buffer));
  if (Site->rewrite(Builder, Log.Before, Log.After) &&
      (Call.Entry->Does != Role::Create ||
       (Log.Block &&
        printAfterLinkCalls(*Site, Builder, Log.Buffer, *Log.Block))))
    Builder.offer(Fault);
}

} // namespace cudalint
