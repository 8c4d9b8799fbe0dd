/* A qemu plugin that counts the guest's instructions, and prints the total whenever the guest calls getppid. */
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

#define AARCH64_GETPPID 173

/* Debian ships no qemu-plugin.h, so these declare the little of it that is needed. */
typedef uint64_t plugin;
typedef struct block block;
void qemu_plugin_register_vcpu_tb_trans_cb(plugin, void (*)(plugin, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *, void (*)(unsigned, void *), int flags, void *data);
void qemu_plugin_register_vcpu_syscall_ret_cb(plugin, void (*)(plugin, unsigned, int64_t, int64_t));
size_t qemu_plugin_tb_n_insns(const block *);

int qemu_plugin_version = QEMU_MAJOR < 9 ? 1 : 2;

static atomic_uint_fast64_t total;

static void on_run(unsigned cpu, void *size) { total += (uintptr_t)size; }

static void on_translation(plugin id, block *code)
{
    qemu_plugin_register_vcpu_tb_exec_cb(code, on_run, 0, (void *)qemu_plugin_tb_n_insns(code));
}

static void on_system_call(plugin id, unsigned cpu, int64_t number, int64_t result)
{
    if (number == AARCH64_GETPPID)
        dprintf(1, "%" PRIuFAST64 "\n", total);
}

int qemu_plugin_install(plugin id, const void *info, int argc, char **argv)
{
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_system_call);
    return 0;
}
