/* The C twin of DictTable in table.py, which is the one to read first.

   It knows nothing of mazes: it asks Python what can follow a state, and only does the adding up.
   Every number is an array of 64-bit words, lowest first. An approximate count is one double. */

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if PY_BIG_ENDIAN
#error "Numbers come from Python as little-endian bytes."
#endif

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define INLINE static __forceinline
#define PREFETCH(address) ((void)(address))
#endif

typedef uint64_t word;

enum { MOST_WORDS = 7, ROWS_BETWEEN_PAUSES = 1 << 18, BATCH = 64, MOST_ADDITIONS = 7 * BATCH };

/* ---- Numbers ---- */

INLINE double get_double(const word *count) {
    double value;
    memcpy(&value, count, sizeof value);
    return value;
}

INLINE void set_double(word *count, double value) { memcpy(count, &value, sizeof value); }

/* The low word of a * b + c + *carry. The high word goes to *carry. */
INLINE word multiply(word a, word b, word c, word *carry) {
    const word half = 0xFFFFFFFFu;
    if (b == 1) { /* as it nearly always is */
        word part = a + *carry;
        *carry = (word)(part < a) + (part + c < c);
        return part + c;
    }
    word low = (a & half) * (b & half) + (c & half) + (*carry & half);
    word left = (a >> 32) * (b & half) + (low >> 32) + (c >> 32);
    word right = (a & half) * (b >> 32) + (left & half) + (*carry >> 32);
    *carry = (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32);
    return right << 32 | (low & half);
}

/* sum += count * ways. Returns what did not fit, so 0 if all is well. */
INLINE word add_product(word *sum, size_t sum_words, const word *count, size_t count_words,
                        const word *ways, size_t ways_words) {
    word lost = 0;
    for (size_t k = 0; k < ways_words; k++) {
        word carry = 0;
        for (size_t i = 0; i < count_words || carry; i++) {
            word part = i < count_words ? count[i] : 0;
            if (i + k < sum_words)
                sum[i + k] = multiply(part, ways[k], sum[i + k], &carry);
            else
                lost |= multiply(part, ways[k], 0, &carry);
        }
    }
    return lost;
}

/* ---- Dictionaries, laid out as Python's are: rows in order of arrival, and a hashed index ---- */

typedef struct {
    word *rows;      /* each is a state and then its value */
    size_t size;     /* rows in use */
    size_t stride;   /* words to a row */
    size_t room;     /* words allocated */
    uint32_t *index; /* row numbers from 1, or 0 */
    size_t places;   /* in the index */
} Dict;

INLINE word *row_at(const Dict *dict, size_t number) { return dict->rows + number * dict->stride; }

INLINE size_t home_of(const Dict *dict, const word *state, size_t words) {
    word hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = (hash ^ state[i] ^ (hash ^ state[i]) >> 31) * 0x9E3779B97F4A7C15u;
    return (size_t)((hash >> 32) * dict->places >> 32);
}

/* The value of a state. If it is new it is added, with a value of 0: `reserve` has made room. */
INLINE word *value_of(Dict *dict, const word *state, size_t words, size_t place) {
    for (; dict->index[place]; place = place + 1 < dict->places ? place + 1 : 0) {
        word *row = row_at(dict, dict->index[place] - 1), differs = 0;
        for (size_t i = 0; i < words; i++)
            differs |= row[i] ^ state[i];
        if (!differs)
            return row + words;
    }
    word *row = row_at(dict, dict->size);
    memcpy(row, state, words * sizeof(word));
    memset(row + words, 0, (dict->stride - words) * sizeof(word));
    dict->index[place] = (uint32_t)++dict->size;
    return row + words;
}

/* ---- The table ---- */

typedef struct {
    PyObject_HEAD
    size_t words; /* to a state */
    int approximate;
    size_t memory;    /* the limit, in bytes */
    Dict now, next;   /* from states to counts, before the step and after it */
    Dict cache;       /* from masked states to how many transitions, then each change, veto, ways */
    word mask[MOST_WORDS];
    size_t choices; /* the most transitions that a state has in this step */
    size_t ways_words;
    size_t done; /* rows of `now` */
} Table;

static int affordable(const Table *table, size_t more_bytes) {
    size_t rows = table->now.room + table->next.room + table->cache.room;
    size_t places = table->next.places + table->cache.places;
    size_t used = rows * sizeof(word) + places * sizeof(uint32_t);
    return used <= table->memory && more_bytes <= table->memory - used;
}

static int reindex(Table *table, Dict *dict, size_t places) {
    free(dict->index);
    dict->places = 0;
    int possible = places < UINT32_MAX / 8 && affordable(table, places * sizeof(uint32_t));
    if (!(dict->index = possible ? calloc(places, sizeof(uint32_t)) : NULL))
        return 0;
    dict->places = places;
    for (size_t i = 0; i < dict->size; i++) {
        size_t place = home_of(dict, row_at(dict, i), table->words);
        while (dict->index[place])
            place = place + 1 < places ? place + 1 : 0;
        dict->index[place] = (uint32_t)i + 1;
    }
    return 1;
}

/* Makes room for so many more rows. False if there is not the memory. */
static int reserve(Table *table, Dict *dict, size_t more) {
    size_t size = dict->size + more;
    if (size * dict->stride > dict->room) {
        size_t room = (size + size / 8) * dict->stride;
        int possible = affordable(table, (room - dict->room) * sizeof(word));
        word *rows = possible ? realloc(dict->rows, room * sizeof(word)) : NULL;
        if (!rows)
            return 0;
        dict->rows = rows;
        dict->room = room;
    }
    return 2 * size <= dict->places || reindex(table, dict, 4 * size);
}

/* The transitions that can follow a state, or NULL on an exception. Python is asked only once
   a step for each masked state. */
INLINE const word *transitions_of(Table *table, const word *state, size_t words, PyObject *rule) {
    Dict *cache = &table->cache;
    word masked[MOST_WORDS];
    for (size_t i = 0; i < words; i++)
        masked[i] = state[i] & table->mask[i];
    size_t known = cache->size;
    word *list = value_of(cache, masked, words, home_of(cache, masked, words));
    if (cache->size == known)
        return list;
    PyObject *answer = PyObject_CallFunction(rule, "y#", list - words, words * sizeof(word));
    char *bytes;
    Py_ssize_t length;
    size_t entry_bytes = (2 * words + table->ways_words) * sizeof(word);
    if (answer && PyBytes_AsStringAndSize(answer, &bytes, &length) == 0) {
        if ((size_t)length <= table->choices * entry_bytes) {
            list[0] = (size_t)length / entry_bytes;
            memcpy(list + 1, bytes, (size_t)length);
        } else
            PyErr_SetString(PyExc_ValueError, "too many transitions");
    }
    Py_XDECREF(answer);
    return PyErr_Occurred() ? NULL : list;
}

typedef struct {
    word state[MOST_WORDS];
    size_t home;
    const word *count, *ways;
} Addition;

/* next[state ^ change] += count * ways, for a batch of rows. Finding out first where each sum is
   lets the processor fetch them all side by side. False if it has raised an exception. */
INLINE int carry_batch(Table *table, size_t words, PyObject *rule) {
    Dict *now = &table->now, *next = &table->next;
    if (!reserve(table, next, MOST_ADDITIONS) || !reserve(table, &table->cache, BATCH)) {
        PyErr_NoMemory();
        return 0;
    }
    Addition batch[MOST_ADDITIONS], *end = batch;
    const Addition *fullest = batch + MOST_ADDITIONS - table->choices;
    for (int n = 0; n < BATCH && table->done < now->size && end <= fullest; n++) {
        const word *state = row_at(now, table->done++);
        const word *list = transitions_of(table, state, words, rule);
        if (!list)
            return 0;
        const word *transition = list + 1;
        for (word left = list[0]; left; left--, transition += 2 * words + table->ways_words) {
            word vetoed = 0;
            for (size_t i = 0; i < words; i++) {
                end->state[i] = state[i] ^ transition[i];
                vetoed |= state[i] & transition[words + i];
            }
            end->home = home_of(next, end->state, words);
            end->count = state + words;
            end->ways = transition + 2 * words;
            PREFETCH(next->index + end->home);
            end += !vetoed;
        }
    }
    for (Addition *each = batch; each < end; each++) {
        uint32_t number = next->index[each->home];
        PREFETCH(row_at(next, number ? number - 1 : 0));
    }
    word lost = 0;
    for (Addition *each = batch; each < end; each++) {
        word *sum = value_of(next, each->state, words, each->home);
        if (table->approximate)
            set_double(sum, get_double(sum) + get_double(each->count) * get_double(each->ways));
        else
            lost |= add_product(sum, next->stride - words, each->count, now->stride - words,
                                each->ways, table->ways_words);
    }
    if (lost)
        PyErr_SetString(PyExc_OverflowError, "the counts need more words");
    return !lost;
}

/* ---- What Python sees: _sweep.pyi describes it ---- */

static PyObject *table_begin(Table *table, PyObject *args) {
    const char *mask;
    Py_ssize_t length;
    int choices, count_words, ways_words;
    if (!PyArg_ParseTuple(args, "y#iii", &mask, &length, &choices, &count_words, &ways_words))
        return NULL;
    if ((size_t)length != table->words * sizeof(word) || count_words < 1 || ways_words < 1 ||
        choices < 1 || choices > MOST_ADDITIONS)
        return PyErr_Format(PyExc_ValueError, "no step has those sizes");
    memcpy(table->mask, mask, (size_t)length);
    table->choices = (size_t)choices;
    table->ways_words = (size_t)ways_words;
    table->done = table->next.size = table->cache.size = 0;
    table->next.stride = table->words + (size_t)count_words;
    size_t entry_words = 2 * table->words + table->ways_words;
    table->cache.stride = table->words + 1 + table->choices * entry_words;
    int ready = reindex(table, &table->cache, 64 * BATCH) &&
                reindex(table, &table->next, 4 * (table->now.size + MOST_ADDITIONS));
    return ready ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *table_carry(Table *table, PyObject *rule) {
    if (!table->next.stride)
        return PyErr_Format(PyExc_ValueError, "no step has begun");
    for (int n = 0; n < ROWS_BETWEEN_PAUSES && table->done < table->now.size; n += BATCH) {
        /* With a constant length, the compiler unrolls every loop over a state. */
        if (!(table->words == 1   ? carry_batch(table, 1, rule)
              : table->words == 2 ? carry_batch(table, 2, rule)
                                  : carry_batch(table, table->words, rule)))
            return NULL;
    }
    if (table->done < table->now.size)
        Py_RETURN_TRUE;
    Dict before = table->now, after = table->next; /* they swap rows, and the index stays */
    table->now = (Dict){after.rows, after.size, after.stride, after.room, NULL, 0};
    table->next = (Dict){before.rows, 0, 0, before.room, after.index, after.places};
    Py_RETURN_FALSE;
}

static PyObject *table_thin(Table *table, PyObject *args) {
    Dict *now = &table->now;
    double threshold, offset, total = 0;
    if (!PyArg_ParseTuple(args, "dd", &threshold, &offset))
        return NULL;
    size_t size = now->size;
    for (size_t i = 0; i < size; i++)
        total += get_double(row_at(now, i) + table->words);
    now->size = 0;
    for (size_t i = 0; i < size && total > 0; i++) {
        double share = get_double(row_at(now, i) + table->words) / total;
        if (share < threshold) {
            if ((offset += share / threshold) < 1)
                continue;
            offset -= 1;
            share = threshold;
        }
        word *row = memmove(row_at(now, now->size++), row_at(now, i), now->stride * sizeof(word));
        set_double(row + table->words, share);
    }
    return PyFloat_FromDouble(total);
}

static PyObject *table_first_count(Table *table, PyObject *Py_UNUSED(args)) {
    size_t words = table->now.size ? table->now.stride - table->words : 0;
    return Py_BuildValue("y#", table->now.rows + table->words, words * sizeof(word));
}

static Py_ssize_t table_length(Table *table) { return (Py_ssize_t)table->now.size; }

static PyObject *table_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    const char *state;
    Py_ssize_t length, memory;
    int approximate;
    if (!PyArg_ParseTuple(args, "y#pn", &state, &length, &approximate, &memory))
        return NULL;
    size_t words = (size_t)length / sizeof(word);
    if (words < 1 || words > MOST_WORDS || memory < 0)
        return PyErr_Format(PyExc_ValueError, "no table has that width or size");
    Table *table = (Table *)type->tp_alloc(type, 0);
    word *row = table ? calloc(words + 1, sizeof(word)) : NULL;
    if (!row) {
        Py_XDECREF(table);
        return PyErr_NoMemory();
    }
    memcpy(row, state, words * sizeof(word));
    row[words] = 1;
    if (approximate)
        set_double(row + words, 1.0);
    table->now = (Dict){row, 1, words + 1, words + 1, NULL, 0};
    table->words = words;
    table->approximate = approximate;
    table->memory = (size_t)memory;
    return (PyObject *)table;
}

static void table_free(Table *table) {
    Dict *dicts[] = {&table->now, &table->next, &table->cache};
    for (int i = 0; i < 3; i++) {
        free(dicts[i]->rows);
        free(dicts[i]->index);
    }
    Py_TYPE(table)->tp_free(table);
}

static PyMethodDef table_methods[] = {
    {"begin", (PyCFunction)table_begin, METH_VARARGS, NULL},
    {"carry", (PyCFunction)table_carry, METH_O, NULL},
    {"thin", (PyCFunction)table_thin, METH_VARARGS, NULL},
    {"first_count", (PyCFunction)table_first_count, METH_NOARGS, NULL},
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

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_sweep", .m_size = -1};

PyMODINIT_FUNC PyInit__sweep(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddType(module, &TableType) < 0)
        Py_CLEAR(module);
    return module;
}
