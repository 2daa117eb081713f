// Cooperative groups, CUB, libcu++'s barriers and pipelines, and WMMA. Their
// bodies are not followed: each function does what its documentation says.
#include "analysis/Syntax.h"
#include "analysis/kernel/block/BlockRun.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::kernel {

/// A group is one of these, or a tile's size.
enum Group : int64_t {
  NoGroup,
  WholeBlock = -1,
  WholeGrid = -2,
  SomeGroup = -3
};

static ArrayRef<TemplateArgument> argumentsOf(QualType Type) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(classOf(Type));
  return Instance ? Instance->getTemplateArgs().asArray()
                  : ArrayRef<TemplateArgument>();
}

static int64_t numberAt(ArrayRef<TemplateArgument> Arguments, size_t Index) {
  return Index < Arguments.size() &&
                 Arguments[Index].getKind() == TemplateArgument::Integral
             ? Arguments[Index].getAsIntegral().getExtValue()
             : -1;
}

static int64_t groupOfType(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || outermostNamespace(Class) != "cooperative_groups")
    return NoGroup;
  StringRef Name = nameOf(Class);
  if (Name.contains("tile") && numberAt(argumentsOf(Type), 0) > 0)
    return numberAt(argumentsOf(Type), 0);
  return Name == "thread_block"    ? WholeBlock
         : Name == "grid_group"    ? WholeGrid
         : Name.contains("_group") ? SomeGroup
                                   : NoGroup;
}

/// Where the type does not tell, the object's first byte does.
int64_t BlockRun::groupOf(const Value &Operand) {
  int64_t Kind = groupOfType(Operand.Type);
  if (Kind != SomeGroup || !Operand.Base)
    return Kind;
  const Term *Tag = load(offsetBy(Operand, 0, Code.AST.CharTy), nullptr).Symbol;
  return Tag->IsConstant && Tag->Value ? Tag->Value : SomeGroup;
}

std::optional<Value> BlockRun::modelGroups(const Call &Made) {
  StringRef Name = Made.Name;
  QualType Type = Made.Node->getType();
  const auto &Given = Made.Arguments;
  bool IsMember = Made.Self && !isa<CXXConstructExpr>(Made.Node);
  int64_t Kind = IsMember        ? groupOf(*Made.Self)
                 : Given.empty() ? NoGroup
                                 : groupOf(Given[0]);
  if (!Here)
    return unknownOf(Type);
  if (int64_t New = groupOfType(Type)) {
    if (New == SomeGroup && Name == "tiled_partition" && Given.size() == 2)
      New = numberOf(Given[1], Made.Node).value_or(SomeGroup);
    else if (New == SomeGroup && Name.empty() && Kind)
      New = Kind;
    Value Place = newObject(Type);
    storeCell(
        *Place.Base, 0,
        {1, {Math.constant(New > WarpSize ? SomeGroup : New, {8, true})}});
    return Place;
  }
  auto Count = [&](const Number &Counted) {
    return convert({Counted, nullptr, Code.AST.UnsignedIntTy}, Type);
  };
  Number Size = Kind > 0 ? Math.constant(Kind, Unsigned) : Threads;
  if (Kind == WholeGrid && this->Given.Grid[1]->is(1) &&
      this->Given.Grid[2]->is(1)) {
    auto Scaled = [&](const Number &Blocks) {
      return Math.binary(Op::Mul, Math.convert(Blocks, Long), Threads);
    };
    if (Name == "thread_rank")
      return Count(Math.binary(Op::Add, Scaled(BlockIdx[0]), Rank));
    if (Name == "size" || Name == "num_threads")
      return Count(Scaled(GridDim[0]));
  }
  if (Kind > 0 || Kind == WholeBlock) {
    if (Name == "thread_rank")
      return Count(Kind > 0 ? Math.binary(Op::Rem, Rank, Size) : Rank);
    if (isOneOf(Name, {"size", "num_threads", "group_size"}))
      return Count(Size);
    ArrayRef<TemplateArgument> Tile =
        IsMember ? argumentsOf(Made.Self->Type) : ArrayRef<TemplateArgument>();
    if (Name.starts_with("meta_group_") && Tile.size() > 1 &&
        (Tile[1].getKind() != TemplateArgument::Type ||
         groupOfType(Tile[1].getAsType()) <= 0))
      return Count(
          Math.binary(Op::Div, Name.ends_with("rank") ? Rank : Threads, Size));
  }
  if (isOneOf(Name,
              {"thread_index", "group_index", "group_dim", "dim_threads"}) &&
      (Kind == WholeBlock || !Kind))
    return triple(Name == "thread_index"  ? ThreadIdx
                  : Name == "group_index" ? BlockIdx
                                          : BlockDim,
                  Type);
  if (!Kind || Name.contains("rank") || Name.contains("size") ||
      Name.contains("num_") || Name.contains("dim") || Name == "is_valid")
    return Made.Function && !Kind && !Name.contains("sync")
               ? std::nullopt
               : std::optional(unknownOf(Type));

  if (Name == "memcpy_async") {
    if (Given.size() == 4 && Given[3].Type->isIntegerType())
      copyAsync(Made.Node, Given[1], numberOf(Given[3], Made.Node).value_or(0),
                true);
    commitCopies();
    return unknownOf(Type);
  }
  if (Name == "wait" || Name == "wait_prior") {
    const auto *Stages = Made.Function->getTemplateSpecializationArgs();
    awaitCopies(Stages ? numberAt(Stages->asArray(), 0) : -1);
  }
  if (Kind > WarpSize) {
    meet(Math.binary(Op::Div, Rank, Size), true, true);
  } else if (Kind > 0) {
    meetInWarp(Math.binary(Op::Div, Rank, Size));
  } else if (Kind != SomeGroup &&
             (Name == "sync" || Name.starts_with("wait"))) {
    barrier(Made.Node);
  } else if (Here->Lanes.any()) {
    noteGap(Made.Node, "it synchronises a group that is not known");
    mayOrder();
  }
  clobberOperands({Made.Node, Made.Function, Name, std::nullopt, Given});
  return unknownOf(Type);
}

std::optional<Value> BlockRun::modelCub(const Call &Made) {
  StringRef Owner = ownerName(Made.Function);
  bool OnBlock = Owner.starts_with("Block");
  if (!Made.Self || !(OnBlock || Owner.starts_with("Warp")))
    return std::nullopt;
  // The object holds a pointer to its storage.
  Value Slot = offsetBy(*Made.Self, 0, Code.AST.VoidPtrTy);
  if (isa<CXXConstructExpr>(Made.Node)) {
    if (!Made.Arguments.empty() && Made.Arguments[0].Base) {
      Value Storage = Made.Arguments[0];
      Storage.IsPlace = false;
      storeCell(*Slot.Base, 0, {8, std::move(Storage)});
    }
    return Made.Self;
  }
  Value Storage = load(Slot, Made.Node);
  // An algorithm that needs no shared memory has a storage of one byte.
  for (const NamedDecl *Member :
       cast<CXXMethodDecl>(Made.Function)
           ->getParent()
           ->lookup(&Code.AST.Idents.get("TempStorage")))
    if (const auto *Nested = dyn_cast<TypeDecl>(Member))
      Storage.Type = Code.AST.getTypeDeclType(Nested);
  if (!OnBlock)
    meetInWarp();
  else if (Code.sizeOf(Storage.Type) > 1)
    collective(Made.Node, Storage);
  clobberOperands(
      {Made.Node, Made.Function, Made.Name, std::nullopt, Made.Arguments});
  return unknownOf(Made.Node->getType());
}

/// A warp moves a whole matrix. Here its lane l takes row l.
void BlockRun::accessMatrix(const Call &Made) {
  bool Loads = Made.Name == "load_matrix_sync";
  const auto &Given = Made.Arguments;
  ArrayRef<TemplateArgument> Shape = argumentsOf(Given[!Loads].Type);
  Value Start = pointee(read(Given[Loads], Made.Node));
  if (Shape.size() < 6 || !Here || !Start.Base ||
      Start.Base->In != Space::Shared)
    return;
  auto TagAt = [&](size_t Index) {
    return nameOf(Shape[Index].getAsType()->getAsCXXRecordDecl());
  };
  StringRef Use = TagAt(0);
  int64_t Rows = numberAt(Shape, Use == "matrix_b" ? 3 : 1),
          Columns = numberAt(Shape, Use == "matrix_a" ? 3 : 2);
  if (Given.size() > 3 ? numberOf(Given[3], Made.Node) != 0
                       : TagAt(5) == "col_major")
    std::swap(Rows, Columns);
  // Elements of less than a byte are addressed through void.
  if (Start.Type->isVoidType() || Rows > WarpSize)
    return noteGap(Made.Node, "an index of shared memory is not known");
  int64_t Element = Code.sizeOf(Start.Type);
  Number Row =
      Math.binary(Op::Rem, Math.convert(Rank, Long), Math.constant(Rows));
  static_cast<Number &>(Start) = Math.binary(
      Op::Add, Start,
      Math.binary(Op::Mul, Math.binary(Op::Mul, Row, read(Given[2], Made.Node)),
                  Math.constant(Element)));
  meetInWarp();
  ++Math.Steps;
  llvm::SaveAndRestore Together(IsCooperating, true);
  touch(Made.Node, Start, Columns * Element,
        Loads ? Access::Read : Access::Write, nullptr);
}

std::optional<Value> BlockRun::modelAsync(const Call &Made) {
  StringRef Name = Made.Name, Owner = ownerName(Made.Function);
  const auto &Given = Made.Arguments;
  if (Name.ends_with("_matrix_sync") && Given.size() > 2) {
    accessMatrix(Made);
    meetInWarp();
  } else if (Name == "memcpy_async" && Given.size() > 3) {
    bool OfGroup = !isPointer(Given[0]);
    // An aligned_size_t holds its number first.
    Value Size = Given[OfGroup + 2];
    Size.Type =
        Size.IsPlace && isAggregate(Size.Type) ? Code.AST.LongTy : Size.Type;
    copyAsync(Made.Node, Given[OfGroup], numberOf(Size, Made.Node).value_or(0),
              OfGroup);
  } else if (Owner.contains("barrier") || Name.starts_with("barrier_")) {
    if (Name.contains("arrive") || Name.contains("wait"))
      meetAtMemoryBarrier(Name.contains("arrive"), Name.contains("wait"));
  } else if (Name == "producer_commit") {
    commitCopies();
  } else if (Owner == "pipeline" || Name.contains("pipeline")) {
    bool IsOwn =
        !Made.Self || Made.Self->Type.getCanonicalType().getAsString().find(
                          "thread_scope_thread") != std::string::npos;
    const auto *Stages = Made.Function->getTemplateSpecializationArgs();
    if (Name == "consumer_wait" && Here && !Copies.empty())
      awaitCopies(Commits - Copies.front().second - 1);
    else if (Name.contains("wait"))
      awaitCopies(Stages ? numberAt(Stages->asArray(), 0) : -1);
    // A block's pipeline orders its producers and consumers by itself.
    if (Here && Here->Lanes.any() && !IsOwn && Name != "consumer_release") {
      Math.Steps += Accesses.flush();
      for (const auto &[Copy, Group] : Copies)
        Accesses.add(Copy);
    }
  } else if (Name != "init" && Made.Library != "nvcuda") {
    return std::nullopt;
  }
  return unknownOf(Made.Node->getType());
}

} // namespace cudalint::kernel
