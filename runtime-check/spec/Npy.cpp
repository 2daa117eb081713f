#include "runtime-check/spec/Spec.h"

#include "support/Refusal.h"
#include "support/Text.h"

namespace cudalint::runtime {

/// What follows \p Key in the header's dictionary, up to one of \p Ends.
static std::string_view valueOf(std::string_view Header, const std::string &Key,
                                std::string_view Ends) {
  size_t At = Header.find("'" + Key + "':");
  if (At != Header.npos)
    At = Header.find_first_not_of(" '(", At + Key.size() + 3);
  if (At == Header.npos)
    throw Refusal("its header has no '" + Key + "'");
  return Header.substr(At, Header.find_first_of(Ends, At) - At);
}

static Element elementOf(std::string_view Dtype) {
  if (Dtype.starts_with('>'))
    throw Refusal("it is big-endian");
  for (size_t I = 0, Count = elementNames().size(); I < Count; ++I)
    if (auto Type = static_cast<Element>(I);
        !Dtype.empty() && Dtype.substr(1) == infoOf(Type).Dtype)
      return Type;
  throw Refusal("its dtype is not a plain number type");
}

Array parseNpy(std::string_view File) {
  if (!File.starts_with("\x93NUMPY") || File.size() < 12)
    throw Refusal("it is not an .npy file");
  if (File[6] < 1 || File[6] > 3)
    throw Refusal("its format's version is not 1, 2 or 3");
  Element Length = File[6] == 1 ? Element::U16 : Element::U32;
  auto HeaderSize = static_cast<size_t>(elementAt(File.substr(8), Length, 0));
  File.remove_prefix(8 + sizeOf(Length));
  if (HeaderSize > File.size())
    throw Refusal("its header is cut short");
  std::string_view Header = File.substr(0, HeaderSize);

  Array Result{elementOf(valueOf(Header, "descr", "'")),
               std::string(File.substr(HeaderSize))};
  if (valueOf(Header, "fortran_order", ",} ") != "False")
    throw Refusal("it is in Fortran order; use numpy.ascontiguousarray");
  Number Bytes = sizeOf(Result.Type);
  for (const std::string &Size : split(valueOf(Header, "shape", ")"), ", ")) {
    if (!parseNumber(Size))
      throw Refusal("its shape is not a list of sizes");
    Bytes *= *parseNumber(Size);
  }
  if (Bytes != Result.Bytes.size())
    throw Refusal("its size does not match its shape");
  return Result;
}

} // namespace cudalint::runtime
