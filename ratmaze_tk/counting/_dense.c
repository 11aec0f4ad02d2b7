/* The C twin of loop_model.py, which is the one to read first. dense.py is its only caller, and
   describes the table. _dense.pyi describes the functions.

   Nothing here is shared but the table, so threads may run different tiles at the same time. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static __forceinline
#endif

enum { LANES = 16, MOST_SLOTS = 1 << 16, ZERO_SLOT = 0, FIRST_SLOT = 2 /* a cache line on */ };

/* The weights of one word of this half, beside each of LANES words of the other half. */
typedef struct {
    uint16_t lane[LANES];
} Slot;

/* The integers modulo a prime, with the four powers of i. */
typedef struct {
    uint16_t prime, power[4], ratio[4];
} Field;

enum {
    TURN,         /* a, b, c, d = a + b, d - i * c, c + a, d + i * a */
    SUM,          /* a += b + c */
    DRAIN,        /* a, b = a + b, 0 */
    CLEAR,        /* a = 0 */
    MULTIPLY_ADD, /* a = b + c * i to the power d */
};
static const int OPERANDS[] = {4, 3, 2, 1, 4};

#include "_dense_compiler.h"
#include "_dense_vectors.h"

static Kernel kernels[3]; /* those that this processor can run, the quickest first */
static int kernel_count;

/* ---- Passes ---- */

static void free_pass(PyObject *capsule) {
    Pass *pass = PyCapsule_GetPointer(capsule, "pass");
    for (Program *program = pass->programs; program < pass->programs + SUMS; program++) {
        free(program->code.items);
        free(program->unused.items);
        free(program->outputs.items);
    }
    free(pass);
}

static int count_ends(const char *cells, Py_ssize_t length) {
    int ends = 0;
    for (Py_ssize_t at = 0; at < length; at++)
        ends += cells[at] != WALL_CELL && cells[at] != ROAD_CELL;
    return ends;
}

static PyObject *dense_compile(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *outward, *inward;
    Py_ssize_t out_length, in_length;
    int leftwards, total;
    if (!PyArg_ParseTuple(args, "y#y#pi", &outward, &out_length, &inward, &in_length, &leftwards,
                          &total))
        return NULL;
    Py_ssize_t length = out_length ? out_length : in_length;
    if (length < 2 || length > LONGEST_WORD || (in_length && in_length != length) ||
        count_ends(outward, out_length) + count_ends(inward, in_length) > 2)
        return PyErr_Format(PyExc_ValueError, "no pass has those cells");
    Pass *pass = calloc(1, sizeof *pass);
    PyObject *capsule = pass ? PyCapsule_New(pass, "pass", free_pass) : NULL;
    uint16_t *slots = capsule ? malloc(4 * sizeof *slots * power_of_3[length - 1]) : NULL;
    if (slots) {
        pass->length = (int)length;
        pass->leftwards = leftwards;
        pass->total = total;
        pass->slot_of[0] = slots;
        pass->slot_of[1] = slots + power_of_3[length];
        Py_BEGIN_ALLOW_THREADS
        compile_pass(pass, out_length ? outward : NULL, in_length ? inward : NULL);
        Py_END_ALLOW_THREADS
        free(slots);
        if (!pass->failed)
            return capsule;
    }
    if (!capsule)
        free(pass);
    Py_XDECREF(capsule);
    return PyErr_NoMemory();
}

/* ---- Tiles ---- */

/* Where a matrix is, in squares: the first, the step within a tile, and the step between tiles. */
typedef struct {
    Py_ssize_t first, along, across;
} Matrix;

INLINE Slot *square_at(Slot *table, const Matrix *matrix, Py_ssize_t tile, Py_ssize_t number) {
    return table + LANES * (matrix->first + tile * matrix->across + number * matrix->along);
}

INLINE void prefetch_square(Slot *table, const Matrix *matrix, Py_ssize_t tile, int number) {
    for (int row = 0; row < LANES; row += 2)
        PREFETCH(square_at(table, matrix, tile, number) + row);
}

static void run_tile(const Kernel *kernel, const Program *program, const Field *field, Slot *table,
                     const Matrix *matrices, Py_ssize_t number, int is_last, Slot *tile) {
    enum { AHEAD = 2 }; /* squares */
    int has_weight = 0;
    Slot *to = tile + FIRST_SLOT;
    for (int middle = MINUS; middle <= MET; middle++)
        for (int n = 0; n < program->squares_in[middle]; n++, to += LANES) {
            if (n + AHEAD < program->squares_in[middle])
                prefetch_square(table, matrices + middle, number, n + AHEAD);
            has_weight |= kernel->load_square(to, square_at(table, matrices + middle, number, n));
        }
    if (!has_weight && !memcmp(program->squares_in, program->squares_out, 4 * sizeof(int)))
        return;

    /* While the processor is busy adding, it can fetch the next tile from memory. */
    const uint16_t *run = program->code.items, *end = run ? run + program->code.size : NULL;
    for (int middle = MINUS; middle <= MET && !is_last; middle++)
        for (int n = 0; n < program->squares_in[middle] && run != end; n++) {
            prefetch_square(table, matrices + middle, number + 1, n);
            run = kernel->execute(run, tile, field);
        }
    while (run != end)
        run = kernel->execute(run, tile, field);

    const uint16_t *outputs = program->outputs.items;
    for (int middle = MINUS; middle <= MET; middle++)
        for (int n = 0; n < program->squares_out[middle]; n++, outputs += LANES) {
            if (n + AHEAD < program->squares_out[middle])
                prefetch_square(table, matrices + middle, number, n + AHEAD);
            kernel->store_square(square_at(table, matrices + middle, number, n), tile, outputs);
        }
}

static int lies_within(const Program *program, const Matrix *matrices, Py_ssize_t last_tile,
                       Py_ssize_t squares) {
    for (int middle = MINUS; middle <= MET; middle++) {
        Matrix m = matrices[middle];
        int count = Py_MAX(program->squares_in[middle], program->squares_out[middle]);
        double last = (double)m.first + (double)last_tile * m.across + (count - 1.0) * m.along;
        if (count && (m.first < 0 || m.along < 0 || m.across < 0 || last >= (double)squares))
            return 0;
    }
    return 1;
}

static PyObject *dense_run(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    Py_buffer table, scratch;
    int kernel, prime, root, sum;
    Matrix m[4];
    Py_ssize_t from, to;
    if (!PyArg_ParseTuple(args, "iOw*iii((nnn)(nnn)(nnn)(nnn))nnw*", &kernel, &capsule, &table,
                          &prime, &root, &sum, &m[0].first, &m[0].along, &m[0].across,
                          &m[1].first, &m[1].along, &m[1].across, &m[2].first, &m[2].along,
                          &m[2].across, &m[3].first, &m[3].along, &m[3].across, &from, &to,
                          &scratch))
        return NULL;
    const Pass *pass = PyCapsule_GetPointer(capsule, "pass");
    int valid = pass && kernel >= 0 && kernel < kernel_count && prime < 1 << 15 && root > 0 &&
                root < prime && sum >= -SUMS / 2 && sum <= SUMS / 2 && from >= 0 &&
                (size_t)scratch.len >= MOST_SLOTS * sizeof(Slot);
    const Program *program = valid ? pass->programs + SUMS / 2 + sum : NULL;
    valid = valid && lies_within(program, m, to - 1, table.len / LANES / (int)sizeof(Slot));
    if (valid) {
        Field field = {(uint16_t)prime, {0}, {0}};
        for (uint32_t n = 0, power = 1; n < 4; n++, power = power * root % prime) {
            field.power[n] = (uint16_t)power;
            field.ratio[n] = (uint16_t)((power << 16) / prime);
        }
        Py_BEGIN_ALLOW_THREADS
        memset(scratch.buf, 0, sizeof(Slot));
        for (Py_ssize_t number = from; number < to; number++)
            run_tile(kernels + kernel, program, &field, table.buf, m, number, number + 1 == to,
                     scratch.buf);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&table);
    PyBuffer_Release(&scratch);
    return valid ? Py_NewRef(Py_None) : PyErr_Format(PyExc_ValueError, "there are no such tiles");
}

static PyObject *dense_clear(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer table;
    Py_ssize_t from, to;
    if (!PyArg_ParseTuple(args, "w*nn", &table, &from, &to))
        return NULL;
    to = Py_MIN(to, table.len);
    Py_BEGIN_ALLOW_THREADS
    if (0 <= from && from < to)
        memset((char *)table.buf + from, 0, (size_t)(to - from));
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&table);
    Py_RETURN_NONE;
}

/* ---- An upper bound: the same sweep with no directions, so that rings count too ---- */

/* A state has a bit for each edge of the frontier. Returns the power of 2 taken out of them all. */
static int bound_row(float *counts, const char *cells, int width) {
    size_t states = (size_t)2 << width;
    for (int col = 0; col < width; col++) {
        size_t bit = (size_t)1 << col;
        float road = cells[col] == ROAD_CELL ? 1.f : 0.f, end = cells[col] > ROAD_CELL ? 1.f : 0.f;
        for (float *group = counts; group < counts + states; group += 4 * bit)
            for (float *at = group; at < group + bit; at++) {
                float none = at[0], one = at[bit] + at[2 * bit], both = at[3 * bit];
                at[0] = (1 - end) * none + road * both + end * one;
                at[bit] = at[2 * bit] = road * one + end * none;
                at[3 * bit] = road * none;
            }
    }
    float largest = 0;
    for (size_t state = 0; state < states / 2; state++)
        largest = counts[state] > largest ? counts[state] : largest;
    int exponent;
    frexp(largest, &exponent);
    float scale = (float)ldexp(1, -exponent);
    const float least = 1e-25f; /* tiny counts are rounded up, so that this stays a bound */
    for (size_t state = states / 2; state--;) { /* the edge at the side moves to the next row */
        float count = counts[state] * scale;
        counts[2 * state] = count > 0 && count < least ? least : count;
        counts[2 * state + 1] = 0;
    }
    return exponent;
}

static PyObject *dense_bound_row(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer counts;
    const char *cells;
    Py_ssize_t width;
    if (!PyArg_ParseTuple(args, "w*y#", &counts, &cells, &width))
        return NULL;
    int exponent = 0;
    int valid = width < 2 * LONGEST_WORD && (size_t)counts.len == (2 * sizeof(float)) << width;
    Py_BEGIN_ALLOW_THREADS
    if (valid)
        exponent = bound_row(counts.buf, cells, (int)width);
    Py_END_ALLOW_THREADS
    PyBuffer_Release(&counts);
    return valid ? PyLong_FromLong(exponent) : PyErr_Format(PyExc_ValueError, "the sizes differ");
}

/* ---- The module ---- */

static PyMethodDef methods[] = {
    {"compile", dense_compile, METH_VARARGS, NULL},
    {"run", dense_run, METH_VARARGS, NULL},
    {"clear", dense_clear, METH_VARARGS, NULL},
    {"bound_row", dense_bound_row, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_dense", .m_size = -1,
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__dense(void) {
    fill_word_tables();
    kernel_count = add_vector_kernels(kernels);
    kernels[kernel_count++] = KERNEL_NAMED(plain);
    PyObject *module = PyModule_Create(&definition);
    const char *format = kernel_count == 3 ? "(sss)" : kernel_count == 2 ? "(ss)" : "(s)";
    PyObject *names = Py_BuildValue(format, kernels[0].name, kernels[1].name, kernels[2].name);
    if (module && PyModule_AddObjectRef(module, "KERNELS", names) < 0)
        Py_CLEAR(module);
    Py_XDECREF(names);
    return module;
}
