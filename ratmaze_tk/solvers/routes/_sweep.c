/* The quick twins of table.py and of the search in ground.py. Read those, and steps.py, first.

   A table is an array of rows of 64-bit words: a state, ten slots to a word, and then its count,
   which is a long integer with its low word first, or one double in a rough table. A step adds
   the rows into a hash table, and then packs that back into the array. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address, 1)
#define INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_IX86))
#include <xmmintrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define INLINE static __forceinline
#else
#define PREFETCH(address) ((void)0)
#define INLINE static inline
#endif

typedef uint64_t word;

enum {
    SLOTS = 60,
    BITS = 6,
    END = 63,
    SLOTS_PER_WORD = 10,
    MOST_WORDS = SLOTS / SLOTS_PER_WORD,
    MOST_LINKS = 4,
    MOST_EXITS = 6,    /* pairs of four links */
    CARRY_BITS = 10,   /* fewer than 2^10 moves lead to any one state */
    BATCH = 96,        /* additions whose memory is fetched side by side */
    SHIFT = 1 << 19    /* rows between pauses */
};

#define FILLED ((word)1 << 63) /* set in a row's first word, since 0 is a state too */

/* ---- States ---- */

static unsigned char word_of[END + 1], shift_of[END + 1];
static word unit_of[END + 1]; /* 0 for an END, which has no slot to hold anything */

static void lay_out_slots(void) {
    for (int slot = 1; slot <= SLOTS; slot++) {
        word_of[slot] = (unsigned char)((slot - 1) / SLOTS_PER_WORD);
        shift_of[slot] = (unsigned char)((slot - 1) % SLOTS_PER_WORD * BITS);
        unit_of[slot] = (word)1 << shift_of[slot];
    }
}

INLINE int far_end(const word *state, int slot) {
    return (int)(state[word_of[slot]] >> shift_of[slot] & END);
}

/* Writes a value into an empty slot, or erases the same value. */
INLINE void toggle(word *state, int words, int slot, int value) {
    word field = unit_of[slot] * (word)value;
    for (int i = 0; i < words; i++) /* not state[word_of[slot]], so that it can live in registers */
        state[i] ^= field & ((word)0 - (word_of[slot] == i));
}

INLINE size_t home_of(const word *state, int words, size_t places) {
    word hash = 0;
    for (int i = 0; i < words; i++)
        hash = (hash ^ hash >> 29 ^ state[i]) * 0x9E3779B97F4A7C15u;
    return (size_t)((hash >> 32) * places >> 32);
}

/* ---- Counts ---- */

typedef struct {
    word *words; /* NULL stands for 1 */
    size_t length;
    double rough;
} Ways;

INLINE double as_double(const word *count) {
    double value;
    memcpy(&value, count, sizeof value);
    return value;
}

INLINE void set_double(word *count, double value) { memcpy(count, &value, sizeof value); }

/* The low word of a * b + c + *carry, whose high word goes to *carry. */
INLINE word multiply_word(word a, word b, word c, word *carry) {
    const word half = 0xFFFFFFFFu;
    word low = (a & half) * (b & half) + (c & half) + (*carry & half);
    word left = (a >> 32) * (b & half) + (low >> 32) + (c >> 32);
    word right = (a & half) * (b >> 32) + (left & half) + (*carry >> 32);
    *carry = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
    return right << 32 | (low & half);
}

/* sum += count * ways. Both have `length` words, which is enough to hold the result. */
INLINE void add_product(word *sum, const word *count, size_t length, const Ways *ways) {
    if (!ways->words) {
        word carry = 0;
        for (size_t i = 0; i < length; i++) {
            word part = count[i] + carry;
            carry = (word)(part < carry) + ((sum[i] += part) < part);
        }
        return;
    }
    for (size_t k = 0; k < ways->length; k++) {
        word carry = 0;
        for (size_t i = k; i < length; i++)
            sum[i] = multiply_word(count[i - k], ways->words[k], sum[i], &carry);
    }
}

static size_t bit_length(word value) {
    size_t bits = 0;
    for (; value; value >>= 1)
        bits++;
    return bits;
}

/* ---- Tables ---- */

typedef struct {
    word *words;
    size_t length;
} Buffer;

typedef struct {
    int slots[2];
    Ways ways;
} Exit;

typedef struct {
    int is_end, closings, closing[MOST_LINKS];
    int choices[3];            /* how many moves a state has, by its number of loose ends */
    Exit exits[2][MOST_EXITS]; /* for no loose end the pairs of new links, for one the links */
} Step;

typedef struct {
    PyObject_HEAD
    int words, rough;
    size_t most_words;       /* the memory limit */
    size_t count_words;      /* the length of each count */
    Buffer rows, hashed;     /* `hashed` is all zero between steps */
    size_t size;             /* how many `rows` there are */
    size_t places, filled;   /* how many `hashed` has room for, and has */
    word *finished;          /* the count of the routes that this step has completed */
    size_t done;             /* rows that this step has moved */
    int under_way;
    Step step;
} Table;

static const Ways ONE_WAY = {NULL, 0, 1.0};

INLINE size_t row_words(const Table *table) { return (size_t)table->words + table->count_words; }

/* Makes room for so many rows. A buffer that has to grow is left all zero. False if it cannot. */
static int reserve(Table *table, Buffer *buffer, size_t rows, size_t stride) {
    if (rows <= buffer->length / stride)
        return 1;
    size_t others = table->rows.length + table->hashed.length - buffer->length;
    size_t most_rows = table->most_words > others ? (table->most_words - others) / stride : 0;
    if (rows > most_rows || rows > UINT32_MAX)
        return 0;
    rows += (most_rows - rows < rows ? most_rows - rows : rows) / 3;
    free(buffer->words);
    buffer->words = calloc(rows, stride * sizeof(word));
    buffer->length = buffer->words ? rows * stride : 0;
    return buffer->words != NULL;
}

/* Empties the hash table into the rows. */
static int pack(Table *table) {
    const size_t stride = row_words(table), places = table->places;
    if (!reserve(table, &table->rows, table->filled + 1, stride))
        return 0;
    word *from = table->hashed.words, *to = table->rows.words;
    for (size_t place = 0; place < places; place++, from += stride) {
        size_t advance = stride & ((size_t)0 - (size_t)(from[0] >> 63)); /* if it is FILLED */
        for (size_t i = 0; i < stride; i++) {
            to[i] = from[i];
            from[i] = 0;
        }
        to += advance;
    }
    table->size = table->filled;
    return 1;
}

/* Lengthens every count. */
static int widen(Table *table, size_t count_words) {
    size_t before = row_words(table), after = (size_t)table->words + count_words;
    if (!reserve(table, &table->hashed, table->size, after))
        return 0;
    for (size_t i = 0; i < table->size; i++)
        memcpy(table->hashed.words + i * after, table->rows.words + i * before,
               before * sizeof(word));
    table->count_words = count_words;
    table->places = table->filled = table->size;
    return pack(table);
}

/* How many bits the largest count has, at most. */
static size_t count_bits(const Table *table) {
    const size_t stride = row_words(table);
    word any = 0;
    for (size_t i = 1; i <= table->size; i++)
        any |= table->rows.words[i * stride - 1];
    return 64 * (table->count_words - 1) + bit_length(any);
}

/* No more states than this can come out of the step. */
static size_t count_moves(const Table *table) {
    const Step *step = &table->step;
    size_t moves = 0, stride = row_words(table);
    for (size_t i = 0; i < table->size; i++) {
        int loose = step->is_end;
        for (int k = 0; k < step->closings; k++)
            loose += far_end(table->rows.words + i * stride, step->closing[k]) != 0;
        moves += loose > 2 ? 0 : (size_t)step->choices[loose];
    }
    return moves;
}

typedef struct {
    word state[MOST_WORDS];
    word *home;
    const word *count;
    const Ways *ways;
} Addition;

/* Plans to add count * ways to the state in which one more strand joins a and b. */
INLINE void plan(const Table *table, int words, Addition *addition, const word *state, int a,
                 int b, const word *count, const Ways *ways) {
    word joined[MOST_WORDS];
    memcpy(joined, state, (size_t)words * sizeof(word));
    toggle(joined, words, a, b);
    toggle(joined, words, b, a);
    memcpy(addition->state, joined, (size_t)words * sizeof(word));
    addition->home = table->hashed.words + home_of(joined, words, table->places) * row_words(table);
    addition->count = count;
    addition->ways = ways;
    PREFETCH(addition->home);
    PREFETCH(addition->home + 7);
}

/* The twin of Moves in steps.py. Returns the end of the additions that it has planned. */
INLINE Addition *plan_moves(Table *table, int words, const word *row, Addition *next) {
    const Step *step = &table->step;
    const word *count = row + words;
    word state[MOST_WORDS];
    int loose[MOST_LINKS + 2] = {END}, ends = step->is_end, slot_used = 0;
    memcpy(state, row, (size_t)words * sizeof(word));
    for (int k = 0; k < step->closings; k++) {
        int slot = step->closing[k], far = far_end(row, slot);
        toggle(state, words, slot, far);
        toggle(state, words, far, slot);
        loose[ends] = far;
        ends += far != 0;
        slot_used = far ? slot : slot_used;
    }
    if (ends == 0) {
        plan(table, words, next++, state, END, END, count, &ONE_WAY);
        for (const Exit *e = step->exits[0]; e < step->exits[0] + step->choices[0] - 1; e++)
            plan(table, words, next++, state, e->slots[0], e->slots[1], count, &e->ways);
    } else if (ends == 1) {
        for (const Exit *e = step->exits[1]; e < step->exits[1] + step->choices[1]; e++)
            plan(table, words, next++, state, loose[0], e->slots[0], count, &e->ways);
    } else if (ends > 2 || loose[0] == slot_used) {
        /* a fork or a loop */
    } else if (loose[0] != END || loose[1] != END) {
        plan(table, words, next++, state, loose[0], loose[1], count, &ONE_WAY);
    } else {
        word strands = state[0] ^ FILLED, *sum = table->finished;
        for (int i = 1; i < words; i++)
            strands |= state[i];
        if (!strands && table->rough)
            set_double(sum, as_double(sum) + as_double(count));
        else if (!strands)
            add_product(sum, count, table->count_words, &ONE_WAY);
    }
    return next;
}

INLINE void add(Table *table, int words, const Addition *addition) {
    size_t stride = row_words(table);
    word *row = addition->home, *end = table->hashed.words + table->places * stride;
    for (;;) {
        word differs = 0;
        for (int i = 0; i < words; i++)
            differs |= row[i] ^ addition->state[i];
        if (!((differs != 0) & (row[0] != 0))) /* one branch, as neither half can be foreseen */
            break;
        if ((row += stride) == end)
            row = table->hashed.words;
    }
    table->filled += !row[0];
    memcpy(row, addition->state, (size_t)words * sizeof(word));
    word *sum = row + words;
    if (table->rough)
        set_double(sum, as_double(sum) + as_double(addition->count) * addition->ways->rough);
    else
        add_product(sum, addition->count, table->count_words, addition->ways);
}

INLINE void move_rows(Table *table, int words, size_t until) {
    Addition batch[BATCH + 1 + MOST_EXITS];
    const size_t stride = row_words(table);
    const word *row = table->rows.words + table->done * stride;
    const word *end = table->rows.words + until * stride;
    while (row < end) {
        Addition *next = batch;
        for (; row < end && next < batch + BATCH; row += stride)
            next = plan_moves(table, words, row, next);
        for (const Addition *addition = batch; addition < next; addition++)
            add(table, words, addition);
    }
    table->done = until;
}

/* The next part of a step. */
static void work(Table *table) {
    size_t until = table->size - table->done > SHIFT ? table->done + SHIFT : table->size;
    switch (table->words) { /* with a constant, the compiler unrolls the loops over a state */
    case 1: move_rows(table, 1, until); break;
    case 2: move_rows(table, 2, until); break;
    case 3: move_rows(table, 3, until); break;
    default: move_rows(table, table->words, until);
    }
}

/* Makes room for all that can come out of the step. */
static int prepare(Table *table, size_t ways_bits) {
    size_t count_words = table->rough ? 1 : (count_bits(table) + ways_bits + CARRY_BITS + 63) / 64;
    if (count_words > table->count_words && !widen(table, count_words))
        return 0;
    size_t moves = count_moves(table);
    table->places = moves + moves / 3 + 1;
    table->filled = table->done = 0;
    free(table->finished);
    table->finished = calloc(table->count_words, sizeof(word));
    return table->finished && reserve(table, &table->hashed, table->places, row_words(table));
}

/* ---- Thinning: the twin of Table.thin ---- */

static double weigh(const Table *table, const double *promise, int width, word *weights) {
    double total = 0;
    for (size_t i = 0; i < table->size; i++) {
        const word *row = table->rows.words + i * row_words(table);
        double weight = as_double(row + table->words);
        for (int slot = 1; slot <= width; slot++) {
            int far = far_end(row, slot);
            weight *= promise[(slot - 1) * (width + 2) + (far > width ? width + 1 : far)];
        }
        set_double(weights + i, weight);
        total += weight;
    }
    return total;
}

static double find_bar(const word *weights, size_t size, double total, size_t keep) {
    double bar = total / (double)keep;
    for (int round = 0; round < 3; round++) {
        double rest = 0;
        size_t sure = 0;
        for (size_t i = 0; i < size; i++) {
            double weight = as_double(weights + i);
            sure += weight > bar;
            rest += weight > bar ? 0 : weight;
        }
        if (rest > 0 && sure < keep)
            bar = rest / (double)(keep - sure);
    }
    return bar;
}

static void thin(Table *table, size_t keep, const double *promise, int width, double luck) {
    const size_t stride = row_words(table), size = table->size;
    word *weights = table->hashed.words, *to = table->rows.words;
    double bar = find_bar(weights, size, weigh(table, promise, width, weights), keep);
    table->size = 0;
    for (size_t i = 0; i < size && bar > 0; i++) {
        const word *row = table->rows.words + i * stride;
        double chance = as_double(weights + i) < bar ? as_double(weights + i) / bar : 1;
        if ((luck += chance) >= 1) {
            luck -= 1;
            memmove(to, row, stride * sizeof(word));
            set_double(to + table->words, as_double(to + table->words) / chance);
            to += stride;
            table->size++;
        }
    }
    memset(weights, 0, size * sizeof(word));
}

/* ---- The Table type. native.py is its only caller. ---- */

static int refuse(const char *what) {
    PyErr_SetString(PyExc_ValueError, what);
    return 0;
}

static void forget_step(Step *step) {
    for (int loose = 0; loose < 2; loose++)
        for (int i = 0; i < MOST_EXITS; i++)
            free(step->exits[loose][i].ways.words);
    memset(step, 0, sizeof *step);
}

static int read_ways(const Table *table, PyObject *value, Ways *ways) {
    if (table->rough)
        return (ways->rough = PyFloat_AsDouble(value)) != -1 || !PyErr_Occurred();
    char *bytes;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(value, &bytes, &length) < 0)
        return 0;
    if (length == 1 && bytes[0] == 1)
        return 1;
    ways->length = (size_t)length / 8 + 1;
    if (!(ways->words = calloc(ways->length, sizeof(word))))
        return PyErr_NoMemory() != NULL;
    for (Py_ssize_t i = 0; i < length; i++)
        ways->words[i / 8] |= (word)(unsigned char)bytes[i] << i % 8 * 8;
    return 1;
}

static int read_slots(const Table *table, const char *bytes, Py_ssize_t length, int most,
                      int *slots) {
    if (length > most)
        return refuse("too many slots");
    for (Py_ssize_t i = 0; i < length; i++)
        if ((slots[i] = bytes[i]) < 1 || slots[i] > table->words * SLOTS_PER_WORD)
            return refuse("no such slot");
    return 1;
}

/* Each exit is (the slots that a move opens, its ways). */
static int read_exits(Table *table, PyObject *list, int loose, size_t *ways_bits) {
    if (PyList_GET_SIZE(list) > MOST_EXITS)
        return refuse("too many exits");
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        Exit *exit = &table->step.exits[loose][i];
        const char *slots;
        Py_ssize_t length;
        PyObject *ways;
        if (!PyArg_Parse(PyList_GET_ITEM(list, i), "(y#O)", &slots, &length, &ways) ||
            !read_slots(table, slots, length, 2, exit->slots) ||
            !read_ways(table, ways, &exit->ways))
            return 0;
        if (exit->ways.words) {
            size_t top = exit->ways.length - 1, bits = 64 * top + bit_length(exit->ways.words[top]);
            *ways_bits = bits > *ways_bits ? bits : *ways_bits;
        }
        table->step.choices[loose]++;
    }
    return 1;
}

static PyObject *table_begin(Table *table, PyObject *args) {
    Step *step = &table->step;
    const char *closing;
    Py_ssize_t closings;
    PyObject *pairs, *singles;
    size_t ways_bits = 0;
    forget_step(step);
    step->choices[0] = step->choices[2] = 1; /* to pass the junction by, and to join two ends */
    if (!PyArg_ParseTuple(args, "py#O!O!", &step->is_end, &closing, &closings, &PyList_Type,
                          &pairs, &PyList_Type, &singles) ||
        !read_slots(table, closing, closings, MOST_LINKS, step->closing) ||
        !read_exits(table, pairs, 0, &ways_bits) || !read_exits(table, singles, 1, &ways_bits))
        return NULL;
    step->closings = (int)closings;
    Py_BEGIN_ALLOW_THREADS
    table->under_way = prepare(table, ways_bits);
    Py_END_ALLOW_THREADS
    return table->under_way ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *table_work(Table *table, PyObject *Py_UNUSED(args)) {
    if (!table->under_way)
        return PyErr_Format(PyExc_ValueError, "no step has begun");
    Py_BEGIN_ALLOW_THREADS
    work(table);
    Py_END_ALLOW_THREADS
    return PyBool_FromLong(table->done < table->size);
}

static PyObject *table_end(Table *table, PyObject *Py_UNUSED(args)) {
    int packed;
    if (!table->under_way)
        return PyErr_Format(PyExc_ValueError, "no step has begun");
    table->under_way = 0;
    Py_BEGIN_ALLOW_THREADS
    packed = pack(table);
    Py_END_ALLOW_THREADS
    if (!packed)
        return PyErr_NoMemory();
    if (table->rough)
        return PyFloat_FromDouble(as_double(table->finished));
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)table->count_words * 8);
    for (size_t i = 0; bytes && i < table->count_words * 8; i++)
        ((unsigned char *)PyBytes_AS_STRING(bytes))[i] =
            (unsigned char)(table->finished[i / 8] >> i % 8 * 8);
    return bytes;
}

static PyObject *table_thin(Table *table, PyObject *args) {
    Py_ssize_t keep;
    Py_buffer promise;
    double luck;
    int width = 0, ready;
    if (!PyArg_ParseTuple(args, "ny*d", &keep, &promise, &luck))
        return NULL;
    while (width < table->words * SLOTS_PER_WORD &&
           (size_t)(width * (width + 2)) * sizeof(double) < (size_t)promise.len)
        width++;
    ready = (size_t)(width * (width + 2)) * sizeof(double) == (size_t)promise.len && keep > 0 &&
            table->rough && !table->under_way;
    if (!ready)
        refuse("this table cannot be thinned that way");
    else if (!(ready = reserve(table, &table->hashed, table->size + 1, 1)))
        PyErr_NoMemory();
    else {
        Py_BEGIN_ALLOW_THREADS
        thin(table, (size_t)keep, promise.buf, width, luck);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&promise);
    return ready ? Py_NewRef(Py_None) : NULL;
}

static PyObject *table_rescale(Table *table, PyObject *Py_UNUSED(args)) {
    const size_t stride = row_words(table);
    double largest = 0;
    int exponent;
    for (size_t i = 1; table->rough && i <= table->size; i++)
        largest = fmax(largest, as_double(table->rows.words + i * stride - 1));
    frexp(largest, &exponent);
    for (size_t i = 1; table->rough && i <= table->size; i++) {
        word *count = table->rows.words + i * stride - 1;
        set_double(count, ldexp(as_double(count), -exponent));
    }
    return PyLong_FromLong(exponent);
}

static Py_ssize_t table_length(Table *table) { return (Py_ssize_t)table->size; }

static PyObject *table_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    int width, rough;
    Py_ssize_t memory;
    if (!PyArg_ParseTuple(args, "ipn", &width, &rough, &memory))
        return NULL;
    if (width < 1 || width > SLOTS || memory < 0)
        return PyErr_Format(PyExc_ValueError, "no table has that width or size");
    Table *table = (Table *)type->tp_alloc(type, 0);
    if (!table)
        return NULL;
    table->words = (width + SLOTS_PER_WORD - 1) / SLOTS_PER_WORD;
    table->rough = rough;
    table->most_words = (size_t)memory / sizeof(word);
    table->count_words = table->size = 1;
    if (!reserve(table, &table->rows, 1, row_words(table))) {
        Py_DECREF(table);
        return PyErr_NoMemory();
    }
    table->rows.words[0] = FILLED; /* before the first step there is one way to use no link */
    table->rows.words[table->words] = 1;
    if (rough)
        set_double(table->rows.words + table->words, 1.0);
    return (PyObject *)table;
}

static void table_free(Table *table) {
    forget_step(&table->step);
    free(table->rows.words);
    free(table->hashed.words);
    free(table->finished);
    Py_TYPE(table)->tp_free(table);
}

static PyMethodDef table_methods[] = {
    {"begin", (PyCFunction)table_begin, METH_VARARGS, NULL},
    {"work", (PyCFunction)table_work, METH_NOARGS, NULL},
    {"end", (PyCFunction)table_end, METH_NOARGS, NULL},
    {"thin", (PyCFunction)table_thin, METH_VARARGS, NULL},
    {"rescale", (PyCFunction)table_rescale, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PySequenceMethods table_sequence = {.sq_length = (lenfunc)table_length};

static PyTypeObject TableType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "_sweep.Table",
    .tp_basicsize = sizeof(Table),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = table_new,
    .tp_dealloc = (destructor)table_free,
    .tp_methods = table_methods,
    .tp_as_sequence = &table_sequence,
};

/* ---- The twin of _mark in ground.py ---- */

enum { UNUSED, USED, GATE };

typedef struct {
    int32_t cell, way_back, tried;
} Visit;

static void search(const char *cells, int32_t width, int32_t start, int32_t goal, char *marks,
                   int32_t *rank, int32_t *kept, Visit *trail) {
    const int32_t moves[4] = {width, 1, -1, -width};
    int32_t size = 0;
    Visit *here = trail;
    kept[size++] = here->cell = start;
    rank[start] = here->way_back = size;
    while (here->tried < 4 || here > trail) {
        if (here->tried < 4) {
            int32_t there = here->cell + moves[here->tried++];
            if (cells[there] && !rank[there]) {
                Visit visit = {there, rank[here->cell], 0};
                *++here = visit;
                kept[size++] = there;
                rank[there] = size;
                marks[there] = USED;
            } else if (cells[there] && rank[there] < here->way_back)
                here->way_back = rank[there];
            continue;
        }
        Visit left = *here--;
        if (left.way_back < rank[here->cell])
            here->way_back = left.way_back < here->way_back ? left.way_back : here->way_back;
        else if (rank[goal] >= rank[left.cell])
            marks[here->cell] = GATE;
        else
            while (size >= rank[left.cell])
                marks[kept[--size]] = UNUSED;
    }
    marks[goal] = marks[start];
}

static PyObject *mark(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *cells;
    Py_ssize_t length;
    int width, start, goal;
    if (!PyArg_ParseTuple(args, "y#iii", &cells, &length, &width, &start, &goal))
        return NULL;
    int walled = width > 0 && width <= length && length <= INT32_MAX && start >= 0 &&
                 start < length && cells[start] && goal >= 0 && goal < length;
    for (int i = 0; walled && i < width; i++)
        walled = !cells[i] && !cells[length - 1 - i];
    if (!walled)
        return PyErr_Format(PyExc_ValueError, "the ends must lie within a ring of wall");
    int32_t *rank = calloc((size_t)length, sizeof *rank);
    int32_t *kept = calloc((size_t)length, sizeof *kept);
    Visit *trail = calloc((size_t)length, sizeof *trail);
    PyObject *marks = rank && kept && trail ? PyBytes_FromStringAndSize(NULL, length)
                                            : PyErr_NoMemory();
    if (marks) {
        char *bytes = memset(PyBytes_AS_STRING(marks), UNUSED, (size_t)length);
        Py_BEGIN_ALLOW_THREADS
        search(cells, width, start, goal, bytes, rank, kept, trail);
        Py_END_ALLOW_THREADS
    }
    free(rank);
    free(kept);
    free(trail);
    return marks;
}

static PyMethodDef functions[] = {{"mark", mark, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "_sweep", .m_size = -1, .m_methods = functions,
};

PyMODINIT_FUNC PyInit__sweep(void) {
    lay_out_slots();
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddType(module, &TableType) < 0)
        Py_CLEAR(module);
    return module;
}
