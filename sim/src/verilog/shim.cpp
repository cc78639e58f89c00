// The C interface to a Verilated model `Vtop`. What precedes this text defines PORTS(X) and, if there is one, CLOCK.

#include <cstring>
#include <stdexcept>
#include <string>

#include "verilated_syms.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

// Verilator's own handlers would end the whole process.
void vl_fatal(const char* file, int line, const char*, const char* message) {
    throw std::runtime_error(std::string(file ? file : "") + ":" + std::to_string(line) + ": " + message);
}
void vl_stop(const char* file, int line, const char* scope) { vl_fatal(file, line, scope, "$stop was called"); }
void vl_finish(const char* file, int line, const char* scope) { vl_fatal(file, line, scope, "$finish was called"); }

// A model runs in the caller's thread, where nothing else could stop a loop that never ends.
static thread_local uint32_t turns;
static void icelet_turn() {
    if (++turns > 100'000'000) throw std::runtime_error("a loop that does not end: check each `for` and `while`");
}

struct Context : VerilatedContext {
    Context() { threads(1); }
};

struct Instance {
    Context context;
    Vtop top{&context};
    std::string error;
};

struct Watch {
    const uint8_t* signal;
    uint8_t before;
};

EXPORT Instance* icelet_new() { return new Instance; }

EXPORT void icelet_delete(Instance* instance) {
    Verilated::threadContextp(&instance->context);
    delete instance;
}

// Where a port is or, if `scope` is not empty, a public signal. Null if there is none.
EXPORT void* icelet_find(Instance* instance, const char* scope, const char* name, uint32_t* width) {
#define FIND(port, bits) \
    if (!*scope && !strcmp(name, #port)) return *width = bits, &instance->top.port;
    PORTS(FIND)
    const VerilatedScope* found = instance->context.scopeFind(scope);
    const VerilatedVar* signal = found ? found->varFind(name) : nullptr;
    if (!signal || signal->udims() || signal->isParam() || signal->vltype() > VLVT_WDATA) return nullptr;
    return *width = signal->packed().elements(), signal->datap();
}

// Settles the logic, then gives clock edges until `*cycles` are done or a watched signal changes.
// Leaves the number of edges in `*cycles`, and returns an error or null.
EXPORT const char* icelet_run(Instance* instance, bool settled, uint64_t* cycles, Watch* watches, size_t count) try {
    if (!instance->error.empty()) return instance->error.c_str();
    Verilated::threadContextp(&instance->context);
    Vtop& top = instance->top;
    turns = 0;
    if (!settled) top.eval();
    for (size_t at = 0; at < count; at++) watches[at].before = *watches[at].signal;
    uint64_t done = 0;
    for (bool changed = false; done < *cycles && !changed; done++) {
#ifdef CLOCK
        turns = 0;
        top.clk = 1, top.eval();
        top.clk = 0, top.eval();
#endif
        for (size_t at = 0; at < count; at++) changed |= *watches[at].signal != watches[at].before;
    }
    *cycles = done;
    return nullptr;
} catch (const std::exception& error) {
    return (instance->error = error.what()).c_str();
}
