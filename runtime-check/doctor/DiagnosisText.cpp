#include "runtime-check/doctor/Diagnosis.h"
#include "support/Printable.h"
#include "support/Text.h"

namespace cudalint::runtime {
namespace {

std::string line(std::string Label, const std::string &Text) {
  Label.resize(8, ' ');
  return Label + Text + '\n';
}

std::string describeHardware(const Machine &Here) {
  std::string Supposed = Here.IsDescribed ? ", as described" : "";
  std::string Text = Here.Driver || Here.IsDescribed ? "unknown" : "none";
  if (Here.knowsDriver())
    Text = Here.Driver->FullVersion +
           (Here.Driver->FullVersion.empty() ? "" : ", ") + "for CUDA " +
           Here.Driver->Release.str() + " and PTX " + Here.Driver->Ptx.str() +
           Supposed;
  Text = line("driver", Text);
  for (const Gpu &Device : Here.Gpus)
    Text += line("GPU", Device.Capability.name() +
                            (Here.IsDescribed ? Supposed : ", " + Device.Name));
  return Here.Gpus.empty()
             ? Text + line("GPU", Here.IsDescribed ? "unknown" : "none")
             : Text;
}

std::string describeCompiler(const Compiler &Tool) {
  std::string Text = line(Tool.kindName(), Tool.Path);
  if (Tool.Fault.empty())
    Text +=
        line("", "release " + Tool.Release.str() + ", PTX " + Tool.Ptx.str() +
                     ", " + Tool.Archs.begin()->name() + " to sm_" +
                     std::to_string(Tool.Archs.rbegin()->Number));
  else
    Text += line("", "broken");
  Text += line("", "found in " + joinAsProse(Tool.FoundIn) +
                       (Tool.isUsed() ? "; wins for " + joinAsProse(Tool.UsedBy)
                                      : "; not in use"));
  for (const auto &[Target, Tried] : Tool.Trials)
    Text += line(
        "", "a test kernel " +
                std::string(Tried.End == LoadTrial::Passed ? "ran" : "failed") +
                " on " + Target.name());
  return Text;
}

std::string describeFile(const FileVerdict &File) {
  std::vector<std::string> Parts(File.Parts.size());
  std::ranges::transform(File.Parts, Parts.begin(), &ImagePart::describe);
  const char *Verdict = "cannot tell whether it loads";
  if (File.Loads && File.WasTried)
    Verdict =
        *File.Loads ? "the driver loads it" : "the driver does not load it";
  else if (File.Loads)
    Verdict = *File.Loads ? "it should load" : "it will not load";
  return line("file", File.Name + ": " + Verdict) +
         line("", "holds " + (Parts.empty() ? "no cubin and no PTX"
                                            : joinAsProse(Parts)));
}

std::string describeProblem(const Problem &Found) {
  std::string Text = (Found.IsError ? "error: " : "warning: ") + Found.Cause +
                     " [" + Found.Id + "]\n";
  if (!Found.Symptom.empty())
    Text += "  symptom: " + join(split(Found.Symptom, "\n"), "\n           ") +
            '\n';
  return Text + "  remedy:  " + Found.Remedy + '\n';
}

} // namespace

std::string formatText(const Diagnosis &Result) {
  std::string Text = describeHardware(Result.Subject);
  for (const Compiler &Tool : Result.Subject.Compilers)
    Text += describeCompiler(Tool);
  for (const FileVerdict &File : Result.Files)
    Text += describeFile(File);
  for (bool Errors : {true, false})
    for (const Problem &Found : Result.Problems)
      if (Found.IsError == Errors)
        Text += '\n' + describeProblem(Found);
  std::vector<std::string> Notes = Result.notes();
  if (!Notes.empty())
    Text += "\nnote: " + join(Notes, "\nnote: ") + '\n';
  return toPrintableLines(Text);
}

} // namespace cudalint::runtime
