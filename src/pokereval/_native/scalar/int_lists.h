/* The quick way through a list or tuple of plain ints, which is how a simulation holds its cards. */
#ifndef PE_INT_LISTS_H
#define PE_INT_LISTS_H

#include <Python.h>

#include "../kernels/compiler.h"

/* The number in an exact int if it is small; otherwise something that is no card. */
PE_INLINE size_t pe_small_int(PyObject *number)
{
#if PY_VERSION_HEX >= 0x030C0000
    PyLongObject *digits = (PyLongObject *)number;
    return PyUnstable_Long_IsCompact(digits) ? (size_t)PyUnstable_Long_CompactValue(digits) : SIZE_MAX;
#else
    size_t size = (size_t)Py_SIZE(number);
    return size <= 1 ? size * ((PyLongObject *)number)->ob_digit[0] : SIZE_MAX;
#endif
}

PE_INLINE int pe_copy_ints(PyObject **items, Py_ssize_t count, uint8_t *cards, uint64_t *seen)
{
    uint64_t bits = *seen;
    for (Py_ssize_t i = 0; i < count; i++) {
        size_t card = PyLong_CheckExact(items[i]) ? pe_small_int(items[i]) : SIZE_MAX;
        if (card >= 52 || bits >> card & 1)
            return -1;
        bits |= 1ull << card;
        cards[i] = (uint8_t)card;
    }
    *seen = bits;
    return (int)count;
}

/* Copies cards that are not yet in `seen`, and returns how many. Anything else gives -1 and leaves `seen` alone. */
PE_INLINE int pe_read_ints(PyObject *sequence, uint8_t *cards, uint64_t *seen)
{
    int count = -1;
    if (PyList_CheckExact(sequence) || PyTuple_CheckExact(sequence)) {
#ifdef Py_GIL_DISABLED
        Py_BEGIN_CRITICAL_SECTION(sequence);
#endif
        PyObject **items = PySequence_Fast_ITEMS(sequence);
        Py_ssize_t size = PySequence_Fast_GET_SIZE(sequence);
        /* A known count unrolls the loop. */
        count = size == 7 ? pe_copy_ints(items, 7, cards, seen) : pe_copy_ints(items, size, cards, seen);
#ifdef Py_GIL_DISABLED
        Py_END_CRITICAL_SECTION();
#endif
    }
    return count;
}

#endif
