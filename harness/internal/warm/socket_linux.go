package warm

import (
	"errors"
	"syscall"
)

func send(socket int, message []byte) error {
	for {
		if err := syscall.Sendto(socket, message, syscall.MSG_NOSIGNAL, nil); !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

func receive(socket int, buffer []byte) (int, error) {
	for {
		if n, err := syscall.Read(socket, buffer); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
