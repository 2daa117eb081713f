// The instructions of inline PTX that synchronise or use shared memory.
#include "analysis/kernel/block/BlockRun.h"

using namespace clang;

namespace cudalint::kernel {

/// The bytes that an opcode such as ld.shared.v4.f32 moves, or 0.
static int64_t bytesOf(StringRef Opcode) {
  int64_t Bits = 0;
  Opcode.rsplit('.').second.drop_front().getAsInteger(10, Bits);
  return Bits / 8 *
         (Opcode.contains(".v4")   ? 4
          : Opcode.contains(".v2") ? 2
                                   : 1);
}

void BlockRun::runInstruction(const GCCAsmStmt &Asm, StringRef Text,
                              ArrayRef<Value> Operands) {
  bool IsPredicated = Text.starts_with("@");
  if (IsPredicated)
    Text = llvm::getToken(Text).second;
  auto [Opcode, Rest] = llvm::getToken(Text);
  SmallVector<StringRef> Words;
  Rest.split(Words, ',', -1, false);
  auto Operand = [&](StringRef Word) -> Value {
    Word = Word.trim(" \t\n[]");
    int64_t Literal = 0;
    if (!Word.getAsInteger(0, Literal))
      return {Math.constant(Literal)};
    if (Word.consume_front("%") && !Word.getAsInteger(10, Literal) &&
        size_t(Literal) < Operands.size())
      return Operands[Literal];
    return {unknown(Long)};
  };
  auto Nth = [&](size_t Index) {
    return Operand(Index < Words.size() ? Words[Index] : "");
  };
  auto Bracketed = [&] {
    Value Address = Operand(Rest.split('[').second.split(']').first);
    return Value{Math.convert(Address, Long), Address.Base, Code.AST.CharTy,
                 true};
  };
  auto Known = [&](size_t Index) { return Nth(Index).commonTo(Here->Lanes); };
  bool IsBarrier =
      (Opcode.starts_with("bar.") || Opcode.starts_with("barrier.")) &&
      !Opcode.starts_with("bar.warp");

  if (IsBarrier && (IsPredicated || Opcode.contains(".cluster") ||
                    Opcode.contains(".red"))) {
    if (Here->Lanes.any())
      mayOrder();
  } else if (IsBarrier && Words.size() == 1 && Known(0) == 0) {
    barrier(&Asm);
  } else if (IsBarrier) {
    meet(Nth(0), true, !Opcode.contains(".arrive"));
  } else if (Opcode.contains("mbarrier.")) {
    meetAtMemoryBarrier(Opcode.contains("arrive"), Opcode.contains("wait"));
  } else if (Opcode == "cp.async.commit_group") {
    commitCopies();
  } else if (Opcode.starts_with("cp.async.wait")) {
    awaitCopies(Known(0).value_or(-1));
  } else if (Opcode.starts_with("cp.async.c") && !IsPredicated) {
    copyAsync(&Asm, Bracketed(), Known(2).value_or(0));
  } else if (Opcode.starts_with("ldmatrix") && !IsPredicated) {
    // Eight lanes give the rows of each matrix.
    int Lanes = Opcode.contains(".x4") ? 32 : Opcode.contains(".x2") ? 16 : 8;
    meetInWarp();
    ++Math.Steps;
    const Path *From = std::exchange(
        Here, Ways.where(Here, Math.binary(Op::Less,
                                           Math.binary(Op::Rem, Rank,
                                                       Math.constant(WarpSize)),
                                           Math.constant(Lanes))));
    touch(&Asm, Bracketed(), 16, Access::Read, nullptr);
    Here = From;
    meetInWarp();
  } else if ((Opcode.starts_with("ld.") || Opcode.starts_with("st.")) &&
             !IsPredicated && bytesOf(Opcode) && Bracketed().Base) {
    touch(&Asm, Bracketed(), bytesOf(Opcode),
          Opcode[0] == 'l' ? Access::Read : Access::Write, nullptr);
  } else if (Opcode.contains(".sync")) {
    meetInWarp();
  } else if (Opcode == "exit") {
    giveUp(&Asm, "it exits in PTX");
  } else if (Opcode.contains(".shared") && !Opcode.starts_with("cvta")) {
    noteGap(&Asm, "its PTX uses shared memory in a way that is not modelled");
  }
}

void BlockRun::runAsm(const GCCAsmStmt &Asm) {
  SmallVector<Value> Operands;
  for (const Expr *Output : Asm.outputs())
    Operands.push_back({unknown(Code.intTypeOf(Output->getType()))});
  for (const Expr *Input : Asm.inputs())
    Operands.push_back(read(Input));
  if (!Here)
    return;
  std::string Whole = Asm.getAsmString();
  SmallVector<StringRef> Instructions;
  StringRef(Whole).split(Instructions, ';', -1, false);
  for (StringRef Text : Instructions) {
    Text = Text.ltrim(" \t\n{}");
    if (llvm::getToken(Text).first.ends_with(":"))
      Text = llvm::getToken(Text).second.ltrim();
    runInstruction(Asm, Text, Operands);
  }
  for (const Expr *Output : Asm.outputs()) {
    Value Place = evaluate(Output);
    StringRef Text = Whole;
    if (Text.contains("%laneid") && Text.count(';') < 2)
      assign(Place,
             typed(Math.binary(Op::Rem, Rank, Math.constant(WarpSize)),
                   Code.AST.UnsignedIntTy),
             &Asm);
    else if (Text.contains("cvta.to.shared") && Operands.size() == 2)
      assign(Place, Operands[1], &Asm);
    else
      assign(Place, unknownOf(Place.Type), &Asm);
  }
}

} // namespace cudalint::kernel
