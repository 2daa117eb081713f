// A destructor shows the log, wherever its object is kept.
#include <cuda.h>
#include <cstdio>
#include <memory>
#include <vector>

#define LOAD(why) \
  CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES}; \
  void *slots[] = {why, (void *)256}; \
  cuModuleLoadDataEx(unit, ptx, 2, keys, slots)

struct Loud {
  char text[256] = "";
  ~Loud() { std::fputs(text, stderr); }
};
struct Quiet {
  char text[256] = "";
  ~Quiet() { std::fflush(stderr); }
};
struct Job {
  Loud errors;
  Quiet notes;
  ~Job() { std::puts("done"); }
};
struct Derived : Loud {};
struct Show {
  void operator()(char *text) const { std::puts(text), delete[] text; }
};

void inMember(CUmodule *unit, const char *ptx) {
  Job job;
  LOAD(job.errors.text);
}

void inBase(CUmodule *unit, const char *ptx) {
  Derived log;
  LOAD(log.text);
}

void inArray(CUmodule *unit, const char *ptx) {
  Loud logs[2];
  LOAD(logs[1].text);
}

void inVector(CUmodule *unit, const char *ptx) {
  std::vector<Loud> logs(1);
  LOAD(logs[0].text);
}

void inParameter(CUmodule *unit, const char *ptx, Loud log) { LOAD(log.text); }

void inTemporary(CUmodule *unit, const char *ptx) {
  Loud &&log = Loud();
  LOAD(log.text);
}

void owned(CUmodule *unit, const char *ptx) {
  std::unique_ptr<Job> job(new Job);
  LOAD(job->errors.text);
}

void replaced(CUmodule *unit, const char *ptx) {
  std::shared_ptr<Loud> log(new Loud);
  LOAD(log->text);
  log.reset(new Loud);
}

void deleted(CUmodule *unit, const char *ptx) {
  Loud *log = new Loud;
  LOAD(log->text);
  delete log;
}

void byDeleter(CUmodule *unit, const char *ptx) {
  std::unique_ptr<char[], Show> log(new char[256]());
  LOAD(log.get());
}

void inQuietMember(CUmodule *unit, const char *ptx) {
  Job job;
  LOAD(job.notes.text); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+1]]:1: note: the failure path leaves here, log unread
}

void ownedButQuiet(CUmodule *unit, const char *ptx) {
  std::unique_ptr<Quiet> log(new Quiet);
  LOAD(log->text); // expect: cuda-jit-error-log -
  // CHECK-MESSAGES: [[@LINE-1]]:3: warning: when 'cuModuleLoadDataEx' fails, its error log is never read; show the buffer before handling the failure [cuda-jit-error-log]
  // CHECK-MESSAGES: [[@LINE+1]]:1: note: the failure path leaves here, log unread
}
