/* The program's version. The Makefile reads it from here. */
#ifndef COMMITGATE_BASE_VERSION_H
#define COMMITGATE_BASE_VERSION_H

#define COMMITGATE_VERSION "0.2.0"

#endif
