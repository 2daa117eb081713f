#include "checks/kernel/Explain.h"

namespace cudalint {
using namespace kernel;

/// Whether a product can be as large as a buffer. A thread's number cannot, as
/// long as there is an element for each thread.
static bool scalesWithData(const Term *Product) {
  auto IsSize = [](const Term *Factor) {
    return Factor->bare()->Kind != Op::BlockDim &&
           Factor->bare()->Kind != Op::GridDim && Factor->dependsOn(OnGuess) &&
           !Factor->IsConstant;
  };
  return Product->Kind == Op::Mul && Product->Type.Bits == 32 &&
         !Product->A->IsConstant && !Product->B->IsConstant &&
         (IsSize(Product->A) || IsSize(Product->B));
}

static void run(Pass &P, Reporter &Out) {
  for (const Study &Done : P.analysis<Studies>()) {
    llvm::DenseMap<const Term *, const Event *> Products;
    for (const Event &Made : Done.Traced.Events) {
      if (Made.Result && scalesWithData(Made.Result))
        Products[Made.Result] = &Made;
      if (!Made.IsGlobal || !Made.Right->dependsOn(OnBlock))
        continue;
      forEachPart(Made.Right, [&](const Term *Part) {
        const Event *Product = Products.lookup(Part);
        if (!Product || !P.isUserCode(Product->At.Node->getBeginLoc()))
          return Part->Kind == Op::Convert ||
                 (Part->Kind >= Op::Add && Part->Kind <= Op::Mul);
        Finding &Fault =
            reportAt(Done, Out, Product->At, "product",
                     "this offset into global memory is computed in 32 bits, "
                     "which overflows on a large buffer");
        noteAt(Done, Fault, Made.At, "it is used here");
        return false;
      });
    }
  }
}

extern const Check IndexWidthCheck{.Name = "cuda-pedantic-index-width",
                                   .Level = Severity::Warning,
                                   .RunsOn = Side::Device,
                                   .StudiesKernels = true,
                                   .Run = run};

} // namespace cudalint
